//! Imports point one way: from folder to folder as docs/architecture.md lists them, and with no
//! cycle between files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// A path from the crate's root, such as `["table", "part"]`.
type Route = Vec<String>;

/// One source file, without its tests.
#[derive(Default)]
struct Module {
    children: BTreeSet<String>,
    defined: BTreeSet<String>,
    /// The names that it imports, and the modules whose every name it imports.
    imported: BTreeMap<String, Route>,
    globs: Vec<Route>,
    /// The paths that it uses, as written. A re-export is not a use.
    uses: Vec<Route>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut route: Route, is_use: bool) {
        let (ident, name) = match tree {
            UseTree::Path(path) => {
                route.push(path.ident.to_string());
                return self.import(&path.tree, route, is_use);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(tree, route.clone(), is_use));
            }
            UseTree::Glob(_) => {
                self.uses.extend(is_use.then(|| route.clone()));
                return self.globs.push(route);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        route.extend((ident != "self").then(|| ident.to_string()));
        self.uses.extend(is_use.then(|| route.clone()));
        self.imported.insert(name.or(route.last().cloned()).unwrap(), route);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(module) => {
                if module.content.is_none() && !is_for_tests(&module.attrs) {
                    self.children.insert(module.ident.to_string());
                }
                return;
            }
            Item::Use(import) => {
                let is_use = matches!(import.vis, Visibility::Inherited);
                return self.import(&import.tree, Route::new(), is_use);
            }
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.uses.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Route, Module>);

impl Crate {
    fn read(&mut self, route: Route) {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(route.join("/"));
        let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap();
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&text).unwrap());
        for child in &module.children {
            self.read([&route[..], std::slice::from_ref(child)].concat());
        }
        self.0.insert(route, module);
    }

    /// The file that defines what `path` names in the module `from`; none if it is not ours.
    fn source(&self, from: &[String], path: &[String]) -> Option<Route> {
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let module = &self.0[from];
        match first.as_str() {
            "crate" => self.source(&[], rest),
            "super" => self.source(&from[..from.len() - 1], rest),
            "self" => self.source(from, rest),
            _ if module.children.contains(first) => self.source(&[from, &path[..1]].concat(), rest),
            _ if module.defined.contains(first) => Some(from.to_vec()),
            _ => match module.imported.get(first) {
                Some(route) if route[0] != *first => self.source(from, &[route, rest].concat()),
                Some(_) => None,
                None => (module.globs.iter().filter(|glob| module.children.contains(&glob[0])))
                    .find_map(|glob| self.source(from, &[glob, path].concat())),
            },
        }
    }
}

/// Each file, and the other files that it uses.
fn graph() -> BTreeMap<Route, BTreeSet<Route>> {
    let mut files = Crate::default();
    files.read(Route::new());
    let edges = |(route, module): (&Route, &Module)| {
        let sources = module.uses.iter().filter_map(|path| files.source(route, path));
        (route.clone(), sources.filter(|source| source != route).collect())
    };
    files.0.iter().map(edges).collect()
}

#[test]
fn no_files_import_each_other() {
    let mut graph = graph();
    assert!(graph.values().flatten().count() > 500);
    // What is left once the files at either end of every chain are peeled away is on a cycle.
    loop {
        let used: BTreeSet<Route> = graph.values().flatten().cloned().collect();
        let left: BTreeSet<Route> = graph.keys().cloned().collect();
        graph.values_mut().for_each(|sources| sources.retain(|source| left.contains(source)));
        graph.retain(|file, sources| used.contains(file) && !sources.is_empty());
        if graph.len() == left.len() {
            break;
        }
    }
    let line = |(file, sources): (&Route, &BTreeSet<Route>)| {
        let sources: Vec<String> = sources.iter().map(|source| source.join("/")).collect();
        format!("{} uses {}\n", file.join("/"), sources.join(", "))
    };
    assert!(graph.is_empty(), "\n{}", graph.iter().map(line).collect::<String>());
}

#[test]
fn a_folder_uses_only_those_that_the_architecture_page_allows() {
    let page = include_str!("../../docs/architecture.md");
    let allowed = |folder: &str, other: &str| {
        let row = |name: &str| page.find(&format!("\n| `{name}` |")).expect(name);
        let may_use = page[row(folder) + 1..].lines().next().unwrap().rsplit('|').nth(1).unwrap();
        may_use.contains(other) || (may_use.contains("all above") && row(other) < row(folder))
    };
    for (file, sources) in graph().iter().filter(|(file, _)| !file.is_empty()) {
        for source in sources.iter().filter(|source| source[0] != file[0]) {
            assert!(allowed(&file[0], &source[0]), "{file:?} uses {source:?}");
        }
    }
}
