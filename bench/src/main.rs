//! Builds the contestants, runs them in turn, and prints Markdown tables. `docs/performance.md` gives the method.

mod runner;
mod sections;
mod table;

use runner::Runner;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut runner = Runner::new();
    let mut chosen = Vec::new();
    for argument in std::env::args().skip(1) {
        let rounds = argument.strip_prefix("--rounds=").and_then(|count| count.parse().ok()).filter(|&count| count > 0);
        if let Some(section) = sections::DEFAULT.iter().chain(&sections::ON_REQUEST).find(|(name, _)| *name == argument)
        {
            chosen.push(*section);
        } else if let Some(rounds) = rounds {
            runner.rounds = rounds;
        } else if argument == "--no-peers" {
            runner.peers = false;
        } else {
            let names = sections::DEFAULT.map(|(name, _)| name).join(" ");
            let others = sections::ON_REQUEST.map(|(name, _)| name).join(" ");
            eprintln!("usage: cargo run -p bench -- [--no-peers] [--rounds=N] [SECTION...]\nsections: {names}");
            eprintln!("only when named: {others}");
            return ExitCode::FAILURE;
        }
    }
    for (name, section) in if chosen.is_empty() { &sections::DEFAULT[..] } else { &chosen } {
        println!("<!-- {name} -->\n");
        section(&mut runner);
        println!();
    }
    ExitCode::SUCCESS
}
