//! The commands in the manual give the output shown there.

#[test]
fn console_blocks_show_real_output() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("nextpiece", std::path::PathBuf::from(env!("CARGO_BIN_EXE_nextpiece")));
    cases.case("README.md").case("docs/*.md");
}
