//! A rating, and its place in a list.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Rating {
    pub rating: i64,
    pub provisional: bool,
}

impl std::fmt::Display for Rating {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", self.rating, if self.provisional { "?" } else { "" })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rated {
    pub rank: u32,
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
}
