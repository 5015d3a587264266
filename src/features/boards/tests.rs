use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::model::{Board, Filter};
use super::resets::{self, Scope};
use super::{commands, ranking, sql};
use crate::app::sql_hooks;
use crate::base::clock::Clock;
use crate::base::refusal::{Code, Result};
use crate::db::{MIRROR_FILE, Store};
use crate::games::CATALOG;
use crate::matches::{NewMatch, SecondSeat};
use crate::model::{
    Account, Commit, Connection, Ending, Fixture, Format, Identity, MatchId, Naming, Player, SeatResult,
};
use crate::players::{Act, SignUp};
use crate::rules::{Hash, Header, Level, MatchResult, Reason, Seat, Standing};
use crate::testing::test_seed;

const EVERYTHING: Scope = Scope { game: None, variant: None, daily: None, ratings: false };

fn open(directory: &Path) -> Store {
    Store::open(directory, CATALOG, Clock::default(), sql_hooks()).unwrap()
}

fn act() -> Act {
    Act { operator: "test".into(), action: "test", player: None, detail: String::new() }
}

async fn guest(store: &Store, name: &str) -> Result<Arc<Account>> {
    let identity = Arc::new(Identity::of(Connection::for_tests(None)));
    store.sign_up(SignUp { identity, naming: Some(Naming::Exact(name.parse().unwrap())) }).await.map(Arc::new)
}

async fn begin(store: &Store, account: &Arc<Account>) -> Arc<Fixture> {
    let identity = Identity { account: Some(account.clone()), ..Identity::of(Connection::for_tests(None)) };
    let new = NewMatch {
        header: Header::generate(CATALOG.featured(), 2, test_seed(0)),
        format: Format::Bot,
        ranked: true,
        sign_up: SignUp { identity: Arc::new(identity), naming: None },
        seat: Seat::FIRST,
        rival: Some(SecondSeat::Bot(Level::Normal)),
        spared: Vec::new(),
    };
    Arc::new(store.begin_match(new).await.unwrap().stored.fixture)
}

async fn win(store: &Store, fixture: Arc<Fixture>, turns: u32) -> Result<Option<Ending>> {
    let standings = vec![Standing { score: turns.into(), turns, in_play: false, qualifies: true }; 2];
    let result = MatchResult { reason: Reason::Finished, winner: Some(Seat::FIRST), ..MatchResult::void(2) };
    let commit = Commit {
        feats: vec![Vec::new(); 2],
        entry: None,
        standings,
        everyone_has_moved: true,
        seat_results: Some([SeatResult::Won, SeatResult::Lost]),
        has_given_up_early: false,
        reach: 0,
        end: Some((result, Hash([0; 32]))),
    };
    store.commit(fixture, commit).await
}

/// Against a plain list that is sorted whenever it is looked at.
#[tokio::test]
async fn boards_and_ranks_agree_with_a_simple_model_through_resets_undos_and_strikes() {
    let directory = tempfile::tempdir().unwrap();
    let store = open(directory.path());
    let board = Board::of(CATALOG.featured());
    let accounts = [guest(&store, "ann").await.unwrap(), guest(&store, "bo").await.unwrap()];
    let mut visible = Vec::<(u32, usize, MatchId, &Player)>::new();
    let mut hidden = Vec::new();
    let mut chance = test_seed(0).stream("test", 0);
    for age in 0..250 {
        match chance.below(12) {
            0 => {
                resets::reset(&store, EVERYTHING, act()).await.unwrap();
                hidden.extend((!visible.is_empty()).then(|| std::mem::take(&mut visible)));
            }
            1 | 2 => assert_eq!(
                resets::undo_reset(&store, act()).await.is_ok(),
                hidden.pop().map(|back| visible.extend(back)).is_some()
            ),
            3 if !visible.is_empty() => {
                let (_, _, id, _) = visible.remove(chance.below(visible.len()));
                assert_eq!(store.write_logged(act(), |db| sql::strike(db, id)).await, Ok(1));
            }
            _ => {
                let account = &accounts[chance.below(2)];
                let turns = chance.between(20, 24).into();
                let fixture = begin(&store, account).await;
                visible.push((turns, age, fixture.id.clone(), &account.player));
                let earned = win(&store, fixture, turns).await.unwrap().unwrap().earned;
                let expected = visible.iter().filter(|score| score.0 <= turns).count() as u32;
                assert_eq!(
                    earned.map(|words| words.into_iter().next()),
                    [board.earned(expected, turns.into(), None).pop(), None]
                );
            }
        }
        visible.sort_by_key(|&(turns, age, ..)| (turns, age));
        let listed: Vec<_> = commands::leaderboard(&store, board, Filter::default(), 1000)
            .await
            .unwrap()
            .entries
            .into_iter()
            .map(|score| score.match_id)
            .collect();
        assert_eq!(listed, visible.iter().map(|score| score.2.clone()).collect::<Vec<_>>());
        for player in accounts.iter().map(|account| &account.player) {
            let rank = visible.iter().position(|score| score.3 == player).map(|index| index as u32 + 1);
            let id = player.id;
            assert_eq!(store.read(move |db| ranking::best(db, board, id)).await.unwrap().map(|best| best.rank), rank);
        }
        let mut seen = HashSet::new();
        let firsts: Vec<_> = visible.iter().filter(|score| seen.insert(score.3.id)).map(|score| &score.2).collect();
        for month in [None, Some(Clock::default().today().month())] {
            let bests = commands::leaderboard(&store, board, Filter { month, best: true }, 5).await.unwrap().entries;
            assert_eq!(bests.iter().map(|score| &score.match_id).collect::<Vec<_>>(), firsts);
        }
        let mirror: String = visible.iter().take(5).map(|score| format!("{} {}\n", score.3.name, score.0)).collect();
        assert_eq!(std::fs::read_to_string(directory.path().join(MIRROR_FILE)).unwrap(), mirror);
    }
}

#[tokio::test]
async fn a_result_counts_once() {
    let directory = tempfile::tempdir().unwrap();
    let store = open(directory.path());
    let fixture = begin(&store, &guest(&store, "ann").await.unwrap()).await;
    assert!(win(&store, fixture.clone(), 20).await.is_ok());
    assert_eq!(win(&store, fixture, 20).await.err().unwrap().code, Code::MatchOver);
    assert_eq!(
        commands::leaderboard(&store, Board::of(CATALOG.featured()), Filter::default(), 5).await.unwrap().entries.len(),
        1
    );
}

#[tokio::test]
async fn a_guest_holds_a_name_only_while_connected_or_seated() {
    let directory = tempfile::tempdir().unwrap();
    let store = open(directory.path());
    let first = guest(&store, "ann").await.unwrap();
    store.sweep().await.unwrap();
    assert_eq!(guest(&store, "ANN").await.err().unwrap().code, Code::NameTaken);
    let fixture = begin(&store, &first).await;
    drop(first);
    assert_eq!(store.free_name("ann".parse().unwrap()).await.unwrap().as_str(), "ann2");
    win(&store, fixture, 20).await.unwrap();
    drop(guest(&store, "ANN").await.unwrap());
    store.sweep().await.unwrap();
    assert_eq!(
        store.find_player("ann").await.unwrap().name.get(),
        "ann",
        "the guest who never played has left no trace"
    );
    assert_eq!(
        commands::leaderboard(&store, Board::of(CATALOG.featured()), Filter::default(), 5).await.unwrap().entries[0]
            .name,
        "ann"
    );
}
