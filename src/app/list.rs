//! The one list of features.

use std::sync::OnceLock;

use crate::features::news::{self, Kinds};
use crate::features::{
    Feature, boards, bots_beaten, cabinet, coach, dailies, dares, feed, ladders, moderation, parties, ratings,
    tournaments,
};

/// In the order of the help and the profile.
pub fn features() -> Vec<Feature> {
    vec![
        parties::feature(),
        tournaments::feature(),
        dailies::feature(),
        dares::feature(),
        bots_beaten::feature(),
        ladders::feature(),
        ratings::feature(),
        boards::feature(),
        cabinet::feature(),
        coach::feature(),
        news::feature(kinds_of_news()),
        feed::feature(),
        moderation::feature(),
    ]
}

pub fn kinds_of_news() -> &'static Kinds {
    static KINDS: OnceLock<Kinds> = OnceLock::new();
    KINDS.get_or_init(|| Kinds::of([tournaments::news(), dailies::news(), dares::news(), boards::news()]))
}
