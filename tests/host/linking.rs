//! Several modules, libraries and bitcode on the command line.

use super::*;

/// [`COPY`], with its addition left to `@plus`.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "copy.ll",
        COPY.replace("add i8 %old, %extra", "call i8 @plus(i8 %old, i8 %extra)") + "declare i8 @plus(i8, i8)",
    );
    folder.write("plus.ll", "define i8 @plus(i8 %a, i8 %b) {\n  %sum = add i8 %a, %b\n  ret i8 %sum\n}");
    folder
}

#[test]
fn a_module_or_a_library_supplies_a_function() {
    let folder = folder();
    expect(&mut folder.wavejit(RUN), 1, &["`@plus`", "copy.ll:6"]);
    folder.assert_copies(&mut folder.wavejit(&format!("{RUN} --link plus.ll")));
    folder.assert_copies(&mut folder.wavejit(&format!("{RUN} --library plus.ll")));
}

#[test]
fn a_changed_module_misses_the_cache_and_errors_name_it() {
    let (folder, command) = (folder(), format!("{RUN} --link plus.ll"));
    folder.assert_copies(&mut folder.wavejit(&command));
    folder.write("plus.ll", "define i8 @plus(i8 %a, i8 %b) {\n  ret i8 %c\n}");
    expect(&mut folder.wavejit(&command), 1, &["plus.ll:2:10", "ret i8 %c"]);
}

#[test]
fn missing_libraries_and_damaged_bitcode_are_explained() {
    let (folder, command) = (folder(), format!("{RUN} --rocm-libraries"));
    expect(folder.wavejit(&command).env("HIP_DEVICE_LIB_PATH", "absent"), 1, &["absent", "rocm-device-libs"]);
    folder.write("cut.bc", b"BC\xc0\xde\x35\x14");
    expect(&mut folder.wavejit("compile cut.bc --target gfx900 -o out"), 1, &["cut.bc", "bitcode is damaged"]);
}

#[test]
fn code_keeps_the_wave_size_that_it_was_made_for() {
    use wavejit::{CodeObject, CompileOptions, Compiler, Emit};
    let kernel = |attributes: &str| {
        format!(
            "define amdgpu_kernel void @k(ptr addrspace(1) %out) {attributes} {{
              %votes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
              store i64 %votes, ptr addrspace(1) %out
              ret void
            }}"
        )
    };
    let lanes = |compiler: &mut Compiler, attributes| {
        let file = compiler.compile(kernel(attributes), Emit::CodeObject).map_err(|error| error.to_string())?;
        Ok::<_, String>(CodeObject::parse(&file).unwrap().kernels()[0].wave_size)
    };
    let [mut rdna, mut vega] = ["gfx1100", "gfx900"].map(|id| Compiler::new(id, &CompileOptions::default()).unwrap());
    assert_eq!(lanes(&mut rdna, r#""target-cpu"="gfx90a""#), Ok(64));
    assert_eq!(lanes(&mut rdna, ""), Ok(32));
    assert!(lanes(&mut vega, r#""target-cpu"="gfx1100""#).unwrap_err().contains("waves of 32, not 64"));

    // No module's choice, and no refusal, reaches its neighbours.
    let sources = [kernel(r#""target-cpu"="gfx90a""#), "wrong".into(), kernel(""), kernel("naked")];
    let texts = |results: Vec<Result<_, wavejit::Error>>| {
        Vec::from_iter(results.into_iter().map(|result| result.map_err(|error| error.to_string())))
    };
    let alone = texts(Vec::from_iter(sources.iter().map(|source| rdna.compile(source, Emit::CodeObject))));
    assert_eq!(Vec::from_iter(alone.iter().map(Result::is_ok)), [true, false, true, false]);
    assert_eq!(texts(rdna.compile_all(&sources.each_ref().map(String::as_bytes), Emit::CodeObject)), alone);
}
