//! The one list of features.

use crate::db::Hooks;
use crate::features::{boards, bots_beaten, dailies, dares, news, ratings, tournaments};

/// A feature's hooks run after those of the features that it uses.
pub fn hooks() -> Vec<&'static dyn Hooks> {
    vec![
        &news::Tables,
        &ratings::Tables,
        &boards::Tables,
        &bots_beaten::Tables,
        &dares::Tables,
        &dailies::Tables,
        &tournaments::Tables,
    ]
}
