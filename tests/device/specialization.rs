//! Kernels with fixed arguments.

use super::*;

const AFFINE: &str = "define amdgpu_kernel void @affine(i32 %scale, ptr addrspace(1) %data, i32 %offset) {
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %product = mul i32 %id, %scale
      %sum = add i32 %product, %offset
      %slot = getelementptr i32, ptr addrspace(1) %data, i32 %id
      store i32 %sum, ptr addrspace(1) %slot
      ret void
    }";

#[test]
#[parallel]
fn each_value_gets_its_own_cached_variant() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = DeviceOptions::default();
    options.cache = Some(Cache::new(folder.path(), 1 << 24));
    let device = Device::open_with("auto", &options).unwrap();
    for scale in [3u32, 5, 3] {
        let fixed = Specialization::of("affine").argument(0, scale).block(4);
        let affine = device.specialize::<(WordsMut, u32)>(AFFINE, fixed).unwrap();
        let mut data = device.zeros(4).unwrap();
        unsafe { affine.launch(Launch::over(4), (&mut data, 100)) }.unwrap();
        assert_eq!(data.download().unwrap(), [0, 1, 2, 3].map(|id| id * scale + 100));
        assert_mentions(unsafe { affine.launch(Launch::new(1, 2), (&mut data, 0)) }.unwrap_err(), &["[4, 1, 1]"]);
    }
    let entries = std::fs::read_dir(folder.path()).unwrap().flat_map(|it| it.unwrap().path().read_dir().unwrap());
    assert_eq!(entries.count(), 2);
}

#[test]
#[parallel]
fn what_cannot_be_fixed_is_refused() {
    let refusal = |fixed| device().specialize::<Dynamic>(AFFINE, fixed).unwrap_err();
    assert_mentions(refusal(Specialization::of("afine")), &["afine", "affine"]);
    assert_mentions(refusal(Specialization::of("affine").argument(0, 1.0f32)), &["argument 0", "i32", "f32"]);
    assert_mentions(refusal(Specialization::of("affine").argument(1, 0u64)), &["argument 1", "pointer"]);
}
