//! The conformance suite shows that each lesson can be passed. This shows that it is passed by what it teaches.

use crate::games::CATALOG;
use crate::rules::Course;

#[test]
fn each_lesson_suggests_the_move_that_it_is_about() {
    let mut course = Course::new(CATALOG.game("deep").ok(), CATALOG).unwrap();
    for verbs in ["step", "wait step", "step", "step shoot", "shove", "jump shoot", "step step step step step take"] {
        let mut made = Vec::new();
        while let Some(suggestion) = course.marks().better {
            course.play(&suggestion).unwrap();
            made.push(suggestion.split(' ').next().unwrap().to_owned());
        }
        assert_eq!(made.join(" "), verbs, "{}", course.title());
        course.go_on();
    }
}
