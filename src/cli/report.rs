//! `nextpiece report`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::console::{Console, Outcome, Status};
use super::input;
use super::output::{self, write};
use super::recording::RecordingArgs;
use crate::error::{Error, Result};
use crate::report::html::{Report, ReportOptions};
use crate::text::printable;

/// Write one self-contained HTML page of tables and charts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextpiece report bag7 nes tgm2 -o droughts.html
  nextpiece report nes --recording game.txt -o game.html  A game against its randomizer
  nextpiece report bag7 nes --svg charts                  The charts alone, for a wiki")]
// The bare arguments are the randomizers, so here the recording takes a flag.
#[command(mut_arg("paths", |paths| paths.long("recording").value_name("FILE").num_args(1..)))]
pub(super) struct Args {
    /// Catalog ids, specs or .toml rule files
    #[arg(required = true)]
    randomizer: Vec<String>,

    /// Where to write the page; - for standard output
    #[arg(short, long, value_name = "FILE.html", required_unless_present = "svg")]
    output: Option<PathBuf>,

    /// Write each chart as an SVG file into this folder
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,

    /// The piece whose droughts are charted [default: I]
    #[arg(long)]
    piece: Option<String>,

    /// Describe the games' own generators, not their rules with fair dice
    #[arg(long)]
    real: bool,

    #[command(flatten)]
    recording: RecordingArgs,
}

#[derive(Serialize)]
struct Written<'a> {
    files: &'a [String],
    #[serde(flatten)]
    report: &'a Report,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let is_piped = args.output.as_deref() == Some(Path::new("-"));
    if is_piped && console.wants_json() {
        return Err(Error::new("give only one of --json and -o -").into());
    }
    if [&args.output, &args.svg].into_iter().flatten().any(|path| extension(path) == "svg") {
        let remedy = "there are several charts; --svg DIR writes them into a folder";
        return Err(Error::new(format!("a report is not one SVG file: {remedy}")).into());
    }
    args.output.as_deref().filter(|_| !is_piped).map_or(Ok(()), check_replaceable)?;
    let report = work_out(args, console)?;
    let mut files = Vec::new();
    if let Some(path) = args.output.as_ref().filter(|_| !is_piped) {
        files.push(write(path, &report.to_html())?);
    }
    if let Some(folder) = &args.svg {
        output::create_folder(folder)?;
        for chart in report.charts() {
            files.push(write(&folder.join(format!("{}.svg", chart.name())), chart.svg())?);
        }
    }
    if is_piped {
        console.text(report.to_html())?;
    } else if console.wants_json() {
        console.json(&Written { files: &files, report: &report })?;
    } else {
        output::announce(&files, console)?;
    }
    Ok(Status::Done)
}

fn work_out(args: &Args, console: &Console) -> Result<Report> {
    let randomizers =
        args.randomizer.iter().map(|name| input::randomizer(name)).collect::<Result<Vec<_>>>()?;
    let is_given = args.recording.is_given();
    let set = Some(randomizers[0].pieces());
    let recording = is_given.then(|| args.recording.read(set, console)).transpose()?;
    let reports = randomizers.iter().map(|randomizer| {
        console.watch(&printable(randomizer.id()), |progress| {
            randomizer.report(&ReportOptions::new().real(args.real).progress(progress))
        })
    });
    let reports = reports.collect::<Result<Vec<_>>>()?;
    let report = reports.into_iter().reduce(Report::beside).expect("a randomizer is required");
    let report = args.piece.iter().try_fold(report, |report, piece| report.about_piece(piece))?;
    recording.iter().try_fold(report, Report::with_recording)
}

fn extension(path: &Path) -> std::ffi::OsString {
    path.extension().unwrap_or_default().to_ascii_lowercase()
}

/// Refuses to write over what is no page, such as the recording itself.
fn check_replaceable(path: &Path) -> Result<()> {
    let extension = extension(path);
    let holds_something = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    if holds_something && extension != "html" && extension != "htm" {
        let path = printable(&path.display().to_string());
        return Err(Error::new(format!("{path} exists and is not HTML; name a .html file")));
    }
    Ok(())
}
