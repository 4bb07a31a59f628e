//! `checkers train`: makes the evaluation's weights.

use std::path::Path;

use crate::engine::endgames::Tables;
use crate::engine::train::Trainer;
use crate::game::Rules;
use crate::{console, disk};

pub fn run(folder: &Path, output: &Path, rounds: u32, endgames: &Path) -> anyhow::Result<()> {
    let tables = Tables::new(Rules::Standard, endgames);
    tables.prepare();
    console::note(format_args!(
        "Games are judged by the tables of up to {} pieces.",
        tables.most_pieces()
    ));
    let mut trainer = Trainer::new(folder, &tables)?;
    for round in 0..rounds {
        if let Some(summary) = trainer.round(round)? {
            let (new, fitted, error) = (summary.new_samples, summary.fitted_samples, summary.error);
            console::note(format_args!(
                "Round {round}: {new} new samples, {fitted} fitted, error {error:.4}"
            ));
        }
        console::warn(tables.take_warnings());
        disk::write(output, bytemuck::bytes_of(&*trainer.network()))?;
    }
    Ok(())
}
