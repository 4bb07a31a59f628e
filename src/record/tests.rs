//! Properties of the reader and the writer together.

use proptest::prelude::*;

use super::{Extent, Game, Reader};
use crate::game::{Kind, NodeId, Note, Place, Remark, Rules, Variant};
use crate::testing::seeded;
use crate::trail::Trail;

fn any_remark() -> impl Strategy<Value = Remark> {
    prop_oneof![
        "[a-z]([ \n]?[a-z0-9\"*%;(){\\[\\]é-]){0,120}".prop_map(Remark::Comment),
        (0..255_u16).prop_map(Remark::Glyph),
    ]
}

fn text_of(game: &Game) -> String {
    game.text(&game.tags, Extent::Played).unwrap()
}

/// The kept moves and their notes, in a form that does not depend on the nodes' ids.
fn outline(game: &Game) -> String {
    let describe = |node| {
        let played = (node != NodeId::ROOT).then(|| game.tree.played(node));
        format!(
            "{played:?} {} {:?}",
            game.tree.kept_children(node).count(),
            game.tree.notes(node)
        )
    };
    game.tree
        .kept_nodes()
        .map(describe)
        .collect::<String>()
        .replace("\\n", " ")
}

/// Pieces of real files, so that random input gets past the first token.
fn any_text() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<&[u8]> = "[|]|\"|{|}|(|)|\n|\r| |*|1-0|0-0|1.|11-15|22-18|15x22|x|e4|Nf3|O-O|$|%|;|\\|[FEN \"|\"]|B:W|:B|K|,|-|9|8/|k| w - -|[Event \"a\"]|--|---A|/FEN \"|\"/|c3d4|d4:f6|+-|e.p.|:|1/2|[GameType \"21,W,8,8,N2,1\"]|[GameType \"21,W,8,8,A0,0\"]|[P1 \"a\"]|—"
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
        mut remarks in prop::collection::vec(any_remark(), 0..12),
    ) {
        let variant = Variant { kind: Kind::ALL[usize::from(is_chess)], rules: Rules::ALL[usize::from(is_casual)] };
        let (mut game, mut rng) = (Game::new(&Trail::start(variant)), fastrand::Rng::with_seed(seed));
        for _ in 0..plies {
            if rng.u8(..8) == 0 {
                game.back(rng.usize(..6));
            }
            if let Some(next) = rng.choice(game.board().legal_moves()) {
                game.play(next).unwrap();
                game.tree.mark_loaded(game.cursor);
            }
            if let Some(remark) = remarks.pop_if(|_| rng.u8(..6) == 0).filter(|_| game.ply() > 0 && game.tree.notes(game.cursor).is_empty()) {
                game.tree.notes_mut(game.cursor).push(Note { place: Place::After, remark });
            }
        }
        game.forward(plies);
        game.tags.set("White", &name);

        let text = text_of(&game);
        let mut games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        prop_assert_eq!(games.len(), 1, "{}", text);
        let read = games[0].resolve(Variant::checkers(Rules::Standard)).unwrap();
        prop_assert_eq!((read.variant(), read.moves_since(0), read.tags.get("White")), (variant, game.moves_since(0), Some(name.as_str())));
        prop_assert_eq!(outline(&read), outline(&game));
        prop_assert_eq!(text_of(&read), text);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_bytes_give_games_or_errors_and_every_game_can_be_saved(bytes in any_text()) {
        for game in Reader::new(&bytes[..]) {
            if let Ok(record) = game.unwrap().resolve(Variant::checkers(Rules::Standard)) {
                let again = Reader::new(text_of(&record).as_bytes()).next().unwrap().unwrap().resolve(Variant::checkers(Rules::Standard));
                prop_assert_eq!(again.map(|again| again.board().fen()), Ok(record.board().fen()));
            }
        }
        for kind in [Kind::Checkers, Kind::Chess] {
            if let Ok((game, _)) = Trail::set_up(Variant { kind, rules: Rules::Standard }, &String::from_utf8_lossy(&bytes)) {
                prop_assert!(Trail::set_up(game.board().variant(), &game.board().fen()).is_ok());
            }
        }
    }
}
