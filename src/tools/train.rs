//! `checkers train`: makes the evaluation's weights.

use std::path::Path;

use crate::engine::endgames::{AUTOMATIC_PIECES, MAX_RESULT_PIECES, Material, Tables};
use crate::engine::train::Trainer;
use crate::game::Rules;
use crate::{console, disk};

pub fn run(
    folder: &Path,
    output: &Path,
    rounds: Option<u32>,
    rules: Rules,
    endgames: &Path,
) -> anyhow::Result<()> {
    let tables = (!rules.is_described()).then(|| Tables::new(Rules::Standard, endgames));
    if let Some(tables) = &tables {
        for leader in Material::leaders(AUTOMATIC_PIECES) {
            tables.build(leader, &|_| ())?;
        }
        console::note(format_args!(
            "Games are judged by the tables of up to {} pieces.",
            tables.most_known_pieces()
        ));
        console::warn(tables.take_warnings());
        console::warn((tables.most_result_pieces() < MAX_RESULT_PIECES).then_some(
            "the built-in weights need the tables of `checkers endgames build --pieces 8`; \
             these will be weaker in endings",
        ));
    }
    let mut trainer = Trainer::new(folder, rules, tables.as_ref())?;
    for round in 0..rounds.unwrap_or(trainer.usual_rounds()) {
        if let Some(summary) = trainer.round(round)? {
            let new = summary.new_samples;
            let fitted = summary.fitted_samples;
            let error = summary.error;
            console::note(format_args!(
                "Round {round}: {new} new samples, {fitted} fitted, error {error:.4}"
            ));
            console::warn(summary.warnings);
        }
        disk::write(output, &trainer.weights())?;
    }
    Ok(())
}
