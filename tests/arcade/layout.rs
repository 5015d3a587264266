//! The source's own shape: imports run one way, no files import each other in a circle, and the core knows no feature.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A file may import from its own folder, and from those after it. A feature that is not named here comes first.
const ORDER: &str = "main cli server doors doors/admin doors/ssh doors/web doors/shared app features \
    features/parties features/tournaments features/dailies features/dares features/boards features/ratings features/news \
    features/feed features/feature fronts fronts/host fronts/web fronts/screen fronts/line fronts/shared session lobby matches players db house model \
    config lib games rules term base";
const LIBRARY: [&str; 4] = ["games", "rules", "term", "base"];
const KEYWORDS: [&str; 8] = ["async", "const", "enum", "fn", "static", "struct", "trait", "type"];
const MOST_FILES_IN_A_FOLDER: usize = 15;
const MOST_FILES_NAMING_A_FEATURE: usize = 10;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn features() -> Vec<String> {
    let folders = files_in(&source_folder().join("features")).into_iter().filter(|path| path.is_dir());
    folders.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// At the start of a word, or of a part of a name.
fn mentions(text: &str, word: &str) -> bool {
    let starts_a_word = |(at, _): (usize, _)| !text[..at].ends_with(char::is_alphabetic);
    text.match_indices(word).any(starts_a_word) || text.contains(&(word[..1].to_uppercase() + &word[1..]))
}

type Module = Vec<String>;

/// Each module's source, less its unit tests, which may use anything.
fn sources(folder: &Path, path: &[String], found: &mut BTreeMap<Module, String>) {
    for file in files_in(folder) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { path.to_vec() } else { [path, std::slice::from_ref(&name)].concat() };
        if ["tests", "testing", "simulation", "conformance"].contains(&name.as_str()) {
            continue;
        }
        if file.is_dir() {
            sources(&file, &module, found);
        } else if file.extension().unwrap() == "rs" {
            let text = std::fs::read_to_string(file).unwrap();
            found.insert(module, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned());
        }
    }
}

fn modules() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    sources(&source_folder(), &[], &mut modules);
    modules
}

/// The paths that begin at the start of `text`: one, or one for each name in a `{list}`.
fn paths(text: &str) -> Vec<Vec<&str>> {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != ':').unwrap();
    let stem: Vec<_> = text[..end].split("::").filter(|name| !name.is_empty()).collect();
    let Some(list) = text[end..].strip_prefix('{') else { return vec![stem] };
    let names = list[..list.find('}').unwrap()].split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| stem.iter().copied().chain(name.split("::")).collect()).collect()
}

/// What each module imports. A `mod.rs` counts as importing every module that it declares.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let mut imports = BTreeMap::new();
    for (module, text) in &modules {
        let children = modules.keys().filter(|other| other[..other.len() - 1] == module[..]);
        let mut imported: BTreeSet<_> = children.cloned().collect();
        for (keyword, base) in [("crate::", &[][..]), ("super::", &module[..module.len() - 1])] {
            for path in text.split(keyword).skip(1).flat_map(paths) {
                let mut target: Module = base.iter().cloned().chain(path.into_iter().map(Into::into)).collect();
                while !modules.contains_key(&target) {
                    assert!(target.pop().is_some(), "{module:?} imports something that is not there");
                }
                imported.insert(target);
            }
        }
        imported.remove(module);
        imports.insert(module.clone(), imported);
    }
    imports
}

#[test]
fn imports_run_one_way() {
    let is_in = |module: &Module, folder: &str| format!("{}/", module.join("/")).starts_with(&format!("{folder}/"));
    let order: Vec<_> = ORDER.split(' ').collect();
    let rank = |module: &Module| order.iter().rposition(|folder| is_in(module, folder)).expect("a folder in the order");
    for (module, imported) in imports() {
        for other in imported {
            assert!(rank(&module) <= rank(&other), "{module:?} imports {other:?}");
            assert!(module[0] != "rules" || other[0] != "term", "the rules' contract imports {other:?}");
            let is_a_players_front = module[0] == "fronts" && !is_in(&module, "fronts/host");
            assert!(!is_a_players_front || other[0] != "db", "{module:?} imports the database");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    // Hooks are handed the very thing that carries them.
    left.retain(|module, _| module.last().unwrap() != "hooks");
    assert!(left.len() > 100);
    // A module is in no circle if all that it imports are in none.
    while let Some(free) = left.iter().find(|(_, all)| all.iter().all(|other| !left.contains_key(other))) {
        left.remove(&free.0.clone());
    }
    // Nor is one that nothing imports.
    while let Some(free) = left.keys().find(|&module| left.values().all(|all| !all.contains(module))) {
        left.remove(&free.clone());
    }
    assert!(left.is_empty(), "these are in a circle: {:?}", Vec::from_iter(left.keys().map(|path| path.join("/"))));
}

#[test]
fn only_the_app_imports_a_feature() {
    for (module, imported) in imports().into_iter().filter(|(module, _)| module != &["main"]) {
        let may = ["app", "features"].contains(&module[0].as_str());
        assert!(may || imported.iter().all(|other| other[0] != "features"), "{module:?} imports a feature");
    }
}

/// A method of the core's own types could be called from anywhere without an import.
#[test]
fn no_feature_adds_methods_to_the_core() {
    for (module, text) in modules().into_iter().filter(|(module, _)| module[0] == "features") {
        for core in ["Store", "Db", "Arcade", "Operator", "Context"] {
            assert!(!text.contains(&format!("impl {core}")), "{module:?} adds to {core}");
        }
    }
}

#[test]
fn few_files_outside_the_features_so_much_as_mention_one() {
    for name in features() {
        let singular = match name.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None => name.strip_suffix('s').filter(|_| name != "news").unwrap_or(&name).into(),
        };
        // A game has a board too. Decoders and sockets are fed bytes.
        let words = match &*name {
            "boards" => vec!["leaderboard"],
            "feed" => vec!["features::feed"],
            _ => vec![&*singular, &name],
        };
        let mut naming = modules();
        // Each game has to say whether it has a daily, and may have a folder for its own part of the coach.
        for (_, text) in naming.iter_mut().filter(|(module, _)| module[0] == "games") {
            *text = text.replace("daily: ", "");
        }
        naming.retain(|module, _| name != "coach" || module[0] != "games");
        naming.retain(|module, text| module[0] != "features" && words.iter().any(|word| mentions(text, word)));
        let naming = Vec::from_iter(naming.keys().map(|path| path.join("/")));
        assert!(naming.len() <= MOST_FILES_NAMING_A_FEATURE, "{name}: {naming:?}");
    }
}

/// The compiler counts whatever a library makes public as used.
#[test]
fn all_that_the_library_offers_is_named_somewhere_else() {
    let modules = modules();
    let mut times_named = BTreeMap::<_, u32>::new();
    for word in modules.values().flat_map(|text| words(text)) {
        *times_named.entry(word).or_default() += 1;
    }
    for (module, text) in modules.iter().filter(|(module, _)| LIBRARY.contains(&module[0].as_str())) {
        for declaration in text.lines().filter_map(|line| line.trim().strip_prefix("pub ")) {
            let name = words(declaration).find(|word| !KEYWORDS.contains(word)).unwrap();
            assert!(times_named[name] > 1, "nothing uses {name} of {module:?}");
        }
    }
}

#[test]
fn no_folder_is_a_heap() {
    let mut folders = vec![source_folder()];
    while let Some(folder) = folders.pop() {
        let (inner, files): (Vec<_>, Vec<_>) = files_in(&folder).into_iter().partition(|path| path.is_dir());
        assert!(files.len() <= MOST_FILES_IN_A_FOLDER, "{} has {} files", folder.display(), files.len());
        folders.extend(inner);
    }
}
