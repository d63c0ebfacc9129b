//! No write loses a file.

use std::fs;
use std::path::Path;

use crate::support::{assert_refused, program, run};

const GAME: &str = "TJZOSLITJZOSLI";

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn an_input_is_never_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let [game, alias, chart] =
        ["g.html", "alias.html", "droughts.svg"].map(|name| folder.path().join(name));
    fs::write(&game, GAME).unwrap();
    fs::hard_link(&game, &alias).unwrap();
    fs::write(&chart, GAME).unwrap();
    for (input, flag, output) in
        [(&game, "-o", &*game), (&game, "-o", &*alias), (&chart, "--svg", folder.path())]
    {
        let arguments = ["report", "bag7", "--recording", text(input), flag, text(output)];
        assert_refused(&arguments, &["is an input"]);
        assert_eq!(fs::read_to_string(input).unwrap(), GAME);
    }

    let mut piped = program();
    piped.args(["report", "bag7", "--recording", "-", "-o", text(&game)]);
    let ended = piped.stdin(fs::File::open(&game).unwrap()).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert_eq!(fs::read_to_string(&game).unwrap(), GAME);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    fs::write(&page, "the old report").unwrap();
    // A limit on the size of files stands for a full disk.
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" report bag7 -o "$1""#;
    let mut shell = std::process::Command::new("sh");
    let ended =
        shell.args(["-c", script]).arg(program().get_program()).arg(&page).output().unwrap();
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write"), "{ended:?}");
    assert_eq!(fs::read_to_string(&page).unwrap(), "the old report");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn links_permissions_and_devices_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (page, link) = (folder.path().join("page.html"), folder.path().join("link.html"));
    fs::write(&page, "old").unwrap();
    fs::set_permissions(&page, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&page, &link).unwrap();
    assert_eq!(run(&["report", "bag7", "-o", text(&link)]).status, 0);
    assert!(link.is_symlink() && fs::read_to_string(&page).unwrap().contains("<svg"));
    assert_eq!(fs::metadata(&page).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(run(&["report", "bag7", "-o", "/dev/stdout"]).stdout.contains("<svg"));
}
