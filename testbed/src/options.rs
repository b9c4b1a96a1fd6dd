//! The command line.

use crate::{scenes, script};
use anyhow::{Context, Result, ensure};
use std::{ffi::OsString, path::PathBuf};

pub const USAGE: &str = "\
Usage: testbed [--list] [--scene NAME] [--ticks N] [--screenshot FILE]

  --list             print the names of the scenes
  --scene NAME       start in this scene
  --ticks N          run N ticks with scripted input, then exit; from 300 on, check the scene too
  --screenshot FILE  save the end of the scripted run as a PNG (300 ticks by default)";

pub enum Request {
    Help,
    List,
    Run(Options),
}

pub struct Options {
    /// An index into `scenes::ALL`.
    pub scene: usize,
    /// The length of a scripted run, or `None` for a person's.
    pub ticks: Option<u64>,
    pub screenshot: Option<PathBuf>,
}

impl Request {
    pub fn parse(arguments: Vec<OsString>) -> Result<Self> {
        let mut arguments = pico_args::Arguments::from_vec(arguments);
        let (help, list) = (arguments.contains(["-h", "--help"]), arguments.contains("--list"));
        let name: Option<String> = arguments.opt_value_from_str("--scene")?;
        let ticks = arguments.opt_value_from_str("--ticks").context("--ticks needs a whole number")?;
        let screenshot: Option<PathBuf> = arguments.opt_value_from_str("--screenshot")?;
        let rest = arguments.finish();
        ensure!(rest.is_empty(), "unexpected argument {:?}\n{USAGE}", rest[0]);
        let scene = name.map_or(Ok(0), |name| scenes::find(&name))?;
        let ticks = ticks.or(screenshot.is_some().then_some(script::LENGTH));
        Ok(match (help, list) {
            (true, _) => Self::Help,
            (_, true) => Self::List,
            _ => Self::Run(Options { scene, ticks, screenshot }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_arguments_are_named() {
        for (line, cause) in [
            ("--scene moon", "no scene is named \"moon\"; there are pyramid, joints"),
            ("--ticks -3", "--ticks needs a whole number"),
            ("--screenshot", "--screenshot"),
            ("--fast", "unexpected argument \"--fast\""),
        ] {
            let error = Request::parse(line.split(' ').map(Into::into).collect()).err().unwrap();
            assert!(error.to_string().contains(cause), "{line}: {error}");
        }
    }
}
