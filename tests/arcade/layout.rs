//! The source's own shape: imports run one way, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A file may import from its own folder, and from those after it.
const ORDER: [&str; 21] = [
    "main",
    "cli",
    "server",
    "doors",
    "doors/admin",
    "doors/ssh",
    "fronts",
    "fronts/screen",
    "fronts/line",
    "session",
    "lobby",
    "features",
    "matches",
    "players",
    "db",
    "model",
    "games",
    "rules",
    "term",
    "config",
    "base",
];

type Module = Vec<String>;

/// Each module's source, less its unit tests, which may use anything.
fn sources(folder: &Path, path: &[String], found: &mut BTreeMap<Module, String>) {
    for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { path.to_vec() } else { [path, std::slice::from_ref(&name)].concat() };
        if file.is_dir() {
            sources(&file, &module, found);
        } else if file.extension().unwrap() == "rs" && !["tests", "simulation", "conformance"].contains(&name.as_str())
        {
            let text = std::fs::read_to_string(file).unwrap();
            found.insert(module, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned());
        }
    }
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
    let mut modules = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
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
    let rank = |module: &Module| ORDER.iter().rposition(|folder| is_in(module, folder)).expect("a folder in the order");
    for (module, imported) in imports() {
        for other in imported {
            assert!(rank(&module) <= rank(&other), "{module:?} imports {other:?}");
            assert!(module[0] != "rules" || other[0] != "term", "the rules' contract imports {other:?}");
            assert!(module[0] != "fronts" || other[0] != "db", "{module:?} imports the database");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    // Hooks are handed the very thing that carries them.
    left.retain(|module, _| module.last().unwrap() != "hooks" && module[0] != "features");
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
