//! Clocks across a link that is slow or cut.

use std::time::Duration;

use serde_json::json;

use crate::links::under_way;
use crate::support::{Home, Impostor, Peer, Relay};

#[test]
fn the_time_in_transit_is_not_charged_but_only_up_to_the_limit() {
    for claimed in [2500, 0, 200_000] {
        let home = Home::with_clock();
        let mut host = Peer::host(&home, "--quiet --clock 5");
        let (mut guest, _) = Impostor::guest(&host.address, &host.code, None);
        let start = std::time::Instant::now();
        host.send("a3 b4");
        guest.receive();
        home.skip(Duration::from_secs(3));
        guest.send(&json!({"wish": {"after": 1, "act": {"by": "guest", "deed": {"move": "b6 a5"}, "spent": claimed}}}));
        let spent = guest.receive()["act"]["act"]["spent"].as_u64().unwrap();
        // The host measured at least three seconds, and at most what this test did.
        let most = 3000 + u64::try_from(start.elapsed().as_millis()).unwrap();
        let [low, high] = [3000, most].map(|measured| claimed.clamp(measured - 2000, measured));
        assert!((low..=high).contains(&spent), "{claimed}: {spent}");
    }
}

#[test]
fn both_ends_keep_the_same_times_over_a_slow_link_and_a_pause_takes_both() {
    let home = Home::new();
    let (mut host, relay, mut guest) = under_way([&home; 2], "--clock 5+2");
    relay.conditions().delay = Duration::from_millis(600);
    host.send("b4 c5\npause\nclock\nsave host.pdn\npause\nclock");
    guest.send("d6 b4\naccept");
    let paused = host.wait_for("paused");
    assert!(!host.wait_for("Red to move;").contains("paused"));
    assert_eq!(host.ask("resign"), "[OK]");
    guest.end_with("save guest.pdn").finish();
    let times = |name| home.moves_in(name).rsplit_once('}').unwrap().0.to_owned();
    assert!(
        times("host.pdn") == times("guest.pdn") && times("host.pdn").matches("[%clk").count() == 4,
        "{paused}"
    );
}

#[test]
fn either_flag_falls_on_both_screens_with_nobody_typing() {
    let home = Home::new();
    for side in ["red", "black"] {
        let mut host = Peer::host(&home, &format!("--quiet --clock 0.01+0 --side {side}"));
        let mut guest = host.guest(&home, "--quiet");
        if side == "red" { &mut host } else { &mut guest }.send("a3 b4");
        for end in [&mut host, &mut guest] {
            end.wait_for("Game over: Red wins (Black ran out of time)");
        }
        assert!(
            [host.finish(), guest.finish()].iter().all(|run| run
                .stdout
                .matches("Game over")
                .count()
                == 1)
        );
    }
}

#[test]
fn the_host_drops_the_flag_of_a_guest_that_will_not() {
    let home = Home::with_clock();
    let mut host = Peer::host(&home, "--quiet --clock 0.01+0");
    let (mut guest, _) = Impostor::guest(&host.address, &host.code, None);
    host.send("a3 b4");
    guest.receive();
    home.skip(Duration::from_millis(2500));
    assert_eq!(guest.receive()["act"]["act"]["deed"], "flag");
    host.wait_for("Black ran out of time");
}

#[test]
fn an_outage_longer_than_the_time_left_costs_the_guest_nothing() {
    let home = Home::with_clock();
    let mut host = Peer::host(&home, "--quiet --clock 0.25+0");
    let relay = Relay::to(&host.address);
    let mut guest = host.guest_by(&relay.address, &home, "--quiet");
    host.send("a3 b4");
    guest.wait_for("Red plays");
    relay.conditions().is_silent = true;
    guest.ask("say hello");
    home.skip(Duration::from_secs(6));
    guest.wait_for("The link is lost");
    home.skip(Duration::from_secs(10));
    relay.conditions().is_silent = false;
    host.wait_for("says: hello");
    assert_eq!(guest.ask("b6 a5"), "[OK]");
    host.wait_for("Black plays b6 a5");
}

#[test]
fn a_program_that_was_stopped_does_not_drop_its_own_flag() {
    std::thread::scope(|scope| {
        for (stopped, side) in [(0, "black"), (1, "red")] {
            scope.spawn(move || {
                let home = Home::with_clock();
                let host = Peer::host(&home, &format!("--quiet --clock 0.2+0 --side {side}"));
                let guest = host.guest(&home, "--quiet");
                let mut ends = [host, guest];
                ends[1 - stopped].send("a3 b4");
                ends[stopped].wait_for("Red plays");
                ends[stopped].signal("STOP");
                home.skip(Duration::from_secs(13));
                ends[1 - stopped].wait_for("The link is lost");
                ends[stopped].signal("CONT");
                ends[stopped].wait_for("The link is back");
                assert_eq!(ends[stopped].ask("b6 a5"), "[OK]");
                ends[1 - stopped].wait_for("Black plays b6 a5");
            });
        }
    });
}
