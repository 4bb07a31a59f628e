//! Properties of the reader and the writer together.

use proptest::prelude::*;

use super::{Item, MoveText, Note, Reader, Record, new_game, set_up};
use crate::game::{Kind, Rules};
use crate::testing::seeded;

fn any_note() -> impl Strategy<Value = Item> {
    let leaf = prop_oneof![
        "[a-z]([ \n]?[a-z0-9\"*%;(){\\[\\]é-]){0,40}".prop_map(Item::Comment),
        "[!?]{1,2}".prop_map(Item::Mark),
        (0..255_u16).prop_map(Item::Glyph),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let first = Item::Move(MoveText::from("11-15").unwrap());
        prop::collection::vec(inner, 0..3)
            .prop_map(move |items| Item::Variation([vec![first.clone()], items].concat()))
    })
}

/// Pieces of real files, so that random input gets past the first token.
fn any_text() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<&[u8]> = "[|]|\"|{|}|(|)|\n|\r| |*|1-0|0-0|1.|11-15|22-18|15x22|x|e4|Nf3|O-O|$|%|;|\\|[FEN \"|\"]|B:W|:B|K|,|-|9|8/|k| w - -|[Event \"a\"]"
        .split('|')
        .map(str::as_bytes)
        .collect();
    let piece = prop_oneof![9 => prop::sample::select(pieces).prop_map(<[u8]>::to_vec), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_game_reads_back_the_same(
        (is_chess, is_casual, seed, plies) in (any::<bool>(), any::<bool>(), any::<u64>(), 0..120_usize),
        name in "[a-z][ -~é]{0,20}[!-~]",
        notes in prop::collection::vec((0..120_usize, any_note()), 0..6),
    ) {
        let (kind, rules) = ([Kind::Checkers, Kind::Chess][usize::from(is_chess)], [Rules::Standard, Rules::Casual][usize::from(is_casual)]);
        let (mut record, mut rng) = (Record::new(new_game(kind, rules)), fastrand::Rng::with_seed(seed));
        while let Some(next) = rng.choice(record.game.board().legal_moves()).filter(|_| record.game.ply() < plies) {
            record.game.play(next).unwrap();
        }
        record.tags.set("White", &name);
        record.notes = notes.into_iter().map(|(ply, item)| Note { ply: ply.min(record.game.ply()), item }).collect();
        record.notes.sort_by_key(|note| note.ply);

        let text = record.to_string();
        let mut games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        prop_assert_eq!(games.len(), 1, "{}", text);
        let read = games[0].resolve(Rules::Standard).unwrap();
        let moves = |record: &Record| (0..record.game.ply()).map(|ply| record.game.move_at(ply)).collect::<Vec<_>>();
        prop_assert_eq!((read.game.board().kind(), read.game.board().rules(), moves(&read)), (kind, rules, moves(&record)));
        prop_assert_eq!(read.tags.get("White"), Some(name.as_str()));
        let in_words = |record: &Record| format!("{:?}", record.notes).replace("\\n", " ");
        prop_assert_eq!(in_words(&read), in_words(&record));
        prop_assert_eq!(read.to_string(), text);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_bytes_give_games_or_errors_and_every_game_can_be_saved(bytes in any_text()) {
        for game in Reader::new(&bytes[..]) {
            if let Ok(record) = game.unwrap().resolve(Rules::Standard) {
                let again = Reader::new(record.to_string().as_bytes()).next().unwrap().unwrap().resolve(Rules::Standard);
                prop_assert_eq!(again.map(|again| again.game.board().fen()), Ok(record.game.board().fen()));
            }
        }
        for kind in [Kind::Checkers, Kind::Chess] {
            if let Ok((game, _)) = set_up(kind, Rules::Standard, &String::from_utf8_lossy(&bytes)) {
                prop_assert!(set_up(kind, Rules::Standard, &game.board().fen()).is_ok());
            }
        }
    }
}
