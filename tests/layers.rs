//! Imports point one way: down the layers of `docs/architecture.md`, and never in a circle.

use std::collections::BTreeMap;
use std::path::Path;

/// From the bottom up.
const LAYERS: [&[&str]; 10] = [
    &["search"],
    &["tables"],
    &["abstraction"],
    &["puzzle"],
    &["heuristics", "text"],
    &["solver"],
    &["analysis"],
    &["render"],
    &["front"],
    &["cli"],
];

type Module = Vec<String>;

/// Each module of the library, and the modules that its `use` lines name.
fn imports() -> BTreeMap<Module, Vec<Module>> {
    let mut sources = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    let resolve = |from: &Module, path: String| {
        let mut full = from.clone();
        for name in path.split("::") {
            match name {
                "crate" => full.clear(),
                "super" => drop(full.pop()),
                _ => full.push(name.to_owned()),
            }
        }
        let mut prefixes = (0..=full.len()).rev().map(|length| full[..length].to_vec());
        prefixes.find(|prefix| sources.contains_key(prefix)).filter(|module| module != from)
    };
    let of = |(module, source): (&Module, &String)| {
        let trees = source.split("\nuse ").skip(1).chain(source.split("\npub use ").skip(1));
        let paths = trees.flat_map(|rest| paths(rest.split(';').next().unwrap()));
        (module.clone(), paths.filter_map(|path| resolve(module, path)).collect())
    };
    sources.iter().map(of).collect()
}

fn read(folder: &Path, module: &[String], sources: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module, &[name.to_owned()]].concat();
        let source = || std::fs::read_to_string(&path).unwrap();
        match name {
            "main" => {}
            _ if path.is_dir() => read(&path, &child, sources),
            "mod" | "lib" => drop(sources.insert(module.to_vec(), source())),
            _ => drop(sources.insert(child, source())),
        }
    }
}

/// `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let name = piece.trim_end_matches(['{', ',', '}']).trim();
        if piece.ends_with('{') {
            prefixes.push(name);
        } else if !name.is_empty() {
            paths.push(prefixes.concat() + name);
        }
        prefixes.pop_if(|_| piece.ends_with('}'));
    }
    paths
}

/// Fails if a chain of imports leads from any of the chosen modules back to it.
fn assert_no_cycle(is_chosen: impl Fn(&Module) -> bool, at_least: usize) {
    let imports = imports();
    let chosen = Vec::from_iter(imports.keys().filter(|module| is_chosen(module)));
    assert!(chosen.len() >= at_least, "{chosen:?}");
    for start in chosen {
        let (mut chains, mut seen) = (vec![vec![start]], Vec::new());
        while let Some(chain) = chains.pop() {
            for next in &imports[chain[chain.len() - 1]] {
                assert!(next != start, "these import each other: {chain:?}");
                if !seen.contains(&next) {
                    seen.push(next);
                    chains.push([&chain[..], &[next]].concat());
                }
            }
        }
    }
}

#[test]
fn no_layer_imports_from_above_or_beside_it() {
    let level = |name: &String| LAYERS.iter().position(|layer| layer.contains(&&name[..])).unwrap();
    let mut between_layers = 0;
    for (module, imported) in imports() {
        for other in imported.iter().filter(|other| other.first() != module.first()) {
            assert!(level(&other[0]) < level(&module[0]), "{module:?} imports {other:?}");
            between_layers += 1;
        }
    }
    assert!(between_layers > 100);
}

#[test]
fn no_files_of_the_solver_import_each_other() {
    assert_no_cycle(|module| module.first().is_some_and(|top| top == "solver"), 30);
}

#[test]
fn the_commands_plumbing_has_no_cycle() {
    let names = ["console", "exit", "interrupt", "lifecycle", "progress", "screen"];
    let is_plumbing = |module: &Module| matches!(&module[..], [top, name] if top == "cli" && names.contains(&&name[..]));
    assert_no_cycle(is_plumbing, names.len());
}
