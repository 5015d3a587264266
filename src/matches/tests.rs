use std::sync::Arc;
use std::time::Instant;

use super::directory::Matches;
use super::snapshot::Series;
use super::table::Update;
use crate::app::sql_hooks;
use crate::base::clock::Clock;
use crate::base::cores::Pace;
use crate::base::refusal::{Code, Result};
use crate::config::Config;
use crate::db::Store;
use crate::games::CATALOG;
use crate::house::House;
use crate::matches::sql::beginning::{NewMatch, SecondSeat};
use crate::model::{Connection, Format, Identity};
use crate::players::SignUp;
use crate::rules::{
    About, AnyBot, AnyGame, AnyLesson, AnyRules, AnyView, Chance, Difficulty, Feat, Header, Level, Reason, Recap,
    Review, Scene, Seat, Seed, Start, Study, Variant,
};
use crate::testing::test_seed;

/// The first game, with a bot that does not know its rules.
struct Confused;

impl AnyBot for Confused {
    fn observe(&mut self, _view: &AnyView) {}

    fn choose(&mut self, _view: &AnyView, _chance: &mut Chance) -> Option<String> {
        Some("fly".into())
    }
}

impl AnyGame for Confused {
    fn about(&self) -> &'static About {
        CATALOG.0[0].about()
    }

    fn generate(&self, variant: &str, seed: &Seed, difficulty: Difficulty) -> serde_json::Value {
        CATALOG.0[0].generate(variant, seed, difficulty)
    }

    fn share(&self, setup: &str) -> serde_json::Value {
        CATALOG.0[0].share(setup)
    }

    fn start(&self, start: Start, setup: &str) -> Result<Box<dyn AnyRules>, String> {
        CATALOG.0[0].start(start, setup)
    }

    fn bot(&self, _level: Level, _seat: Seat) -> Box<dyn AnyBot> {
        Box::new(Self)
    }

    fn narrate(&self, view: &AnyView, scene: &Scene) -> String {
        CATALOG.0[0].narrate(view, scene)
    }

    fn board(&self, view: &AnyView, scene: &Scene) -> String {
        CATALOG.0[0].board(view, scene)
    }

    fn recap(&self, view: &AnyView, scene: &Scene) -> Recap {
        CATALOG.0[0].recap(view, scene)
    }

    fn review(&self, study: Study, moves: &[(Seat, Option<&str>)]) -> Result<Review, String> {
        CATALOG.0[0].review(study, moves)
    }

    fn lapse_unit(&self) -> Option<&'static str> {
        None
    }

    fn has_medals(&self) -> bool {
        false
    }

    fn feats(&self) -> Vec<Feat> {
        Vec::new()
    }

    fn has_lessons(&self) -> bool {
        false
    }

    fn lessons(&self) -> Vec<AnyLesson> {
        CATALOG.0[0].lessons()
    }
}

#[tokio::test]
async fn a_bots_illegal_move_aborts_its_match_and_says_so() {
    let directory = tempfile::tempdir().unwrap();
    let store = Arc::new(Store::open(directory.path(), CATALOG, Clock::default(), sql_hooks()).unwrap());
    let new = NewMatch {
        header: Header::generate(Variant::default_of(&Confused), 2, test_seed(0)),
        format: Format::Bot,
        ranked: true,
        sign_up: SignUp { identity: Arc::new(Identity::of(Connection::for_tests(Some("ann")))), naming: None },
        seat: Seat::SECOND,
        rival: Some(SecondSeat::Bot(Level::Normal)),
        spared: Vec::new(),
    };
    let stored = store.begin_match(new).await.unwrap().stored;
    let id = stored.fixture.id.clone();
    let matches = Matches::new(
        store.clone(),
        tokio::sync::watch::channel(Arc::new(
            House::new(Config { bot_delay_ms: 0, ..Config::default() }, CATALOG).unwrap(),
        ))
        .1,
        Clock::default(),
        Arc::new(Pace::new(Instant::now())),
    );
    let (_, mut table) = matches.start(stored, Series::default()).await.remove(0);
    let why = loop {
        if let Update::Closed(why) = table.next().await {
            break why;
        }
    };
    assert!(why.code == Code::DamagedMatch && why.message.contains("The bot chose \"fly\""), "{why:?}");
    assert_eq!(store.load_match(id).await.unwrap().ending.unwrap().result.reason, Reason::Aborted);
}
