//! The one list of features.

use std::sync::LazyLock;

use crate::features::news::{self, Kinds};
use crate::features::{
    Feature, boards, bots_beaten, cabinet, coach, dailies, dares, feed, ladders, moderation, parties, ratings,
    tournaments,
};
use crate::fronts::line::LineHooks;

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
        news::feature(&NEWS),
        feed::feature(),
        moderation::feature(),
    ]
}

pub static LINE_HOOKS: LazyLock<Vec<&'static dyn LineHooks>> =
    LazyLock::new(|| features().iter().map(|feature| feature.line).collect());

/// The kinds of news that they tell.
pub static NEWS: LazyLock<Kinds> =
    LazyLock::new(|| Kinds::of([tournaments::news(), dailies::news(), dares::news(), boards::news()]));
