//! Reads the source to find which files use which. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, Visibility};

/// A path from the root of the crate, such as `["battle", "state"]`.
pub type Module = Vec<String>;

/// What one file declares and mentions. Its paths are as they are written.
#[derive(Default)]
struct Source {
    children: Vec<String>,
    defined: BTreeSet<String>,
    imports: BTreeMap<String, Vec<String>>,
    glob_imports: Vec<Vec<String>>,
    /// Every path but those that it only exports again.
    mentioned: Vec<Vec<String>>,
}

/// For each file, the other files that define something which it uses.
pub fn uses_by_module() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut sources = Sources::default();
    sources.read(Vec::new());
    let uses_of = |(module, source): (&Module, &Source)| {
        let homes = source
            .mentioned
            .iter()
            .filter_map(|path| sources.home_of(module, path));
        (
            module.clone(),
            homes.filter(|home| home != module).collect(),
        )
    };
    sources.0.iter().map(uses_of).collect()
}

#[derive(Default)]
struct Sources(BTreeMap<Module, Source>);

impl Sources {
    fn read(&mut self, module: Module) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(module.join("/"));
        let files = [
            folder.join("lib.rs"),
            folder.join("mod.rs"),
            folder.with_extension("rs"),
        ];
        let text = files
            .iter()
            .find_map(|file| fs::read_to_string(file).ok())
            .unwrap();
        let mut source = Source::default();
        source.visit_file(&syn::parse_file(&text).unwrap());
        for child in &source.children {
            self.read([&module[..], std::slice::from_ref(child)].concat());
        }
        self.0.insert(module, source);
    }

    /// The file that defines what a path names, when it is written in the module `from`.
    /// Returns `None` for anything outside the crate, and for a folder, whose items count as they are mentioned.
    fn home_of(&self, from: &Module, path: &[String]) -> Option<Module> {
        let source = self.0.get(from)?;
        let Some((first, rest)) = path.split_first() else {
            return source.children.is_empty().then(|| from.clone());
        };
        match first.as_str() {
            "crate" => self.home_of(&Vec::new(), rest),
            "self" => self.home_of(from, rest),
            "super" => self.home_of(&from[..from.len() - 1].to_vec(), rest),
            // A function may have the name of the module that it comes from.
            _ if source.children.contains(first)
                && !(rest.is_empty() && source.imports.contains_key(first)) =>
            {
                self.home_of(&[&from[..], &path[..1]].concat(), rest)
            }
            _ if source.defined.contains(first) => Some(from.clone()),
            _ => match source.imports.get(first) {
                Some(import) if import[0] == *first && !source.children.contains(first) => None,
                Some(import) => self.home_of(from, &[import, rest].concat()),
                None => (source.glob_imports.iter())
                    .filter(|glob| ["crate", "self", "super"].contains(&glob[0].as_str()))
                    .find_map(|glob| self.home_of(from, &[glob, path].concat())),
            },
        }
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let list = attribute.meta.require_list();
        list.is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

impl Source {
    fn add_use(&mut self, mut path: Vec<String>, tree: &UseTree, is_export: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_export);
            }
            UseTree::Group(group) => {
                return (group.items.iter())
                    .for_each(|tree| self.add_use(path.clone(), tree, is_export));
            }
            UseTree::Glob(_) => return self.glob_imports.push(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = if name == "self" {
            path[path.len() - 1].clone()
        } else {
            name.to_string()
        };
        if !is_export {
            self.mentioned.push(path.clone());
        }
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Static(it) => (&it.attrs, Some(&it.ident)),
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Macro(it) => {
                // A macro may define types. Those that it is given by name count as its file's.
                let words: Vec<_> = it
                    .mac
                    .tokens
                    .to_string()
                    .split(|c: char| !c.is_alphanumeric())
                    .map(String::from)
                    .collect();
                let names = words
                    .windows(2)
                    .filter(|pair| ["struct", "enum"].contains(&pair[0].as_str()));
                self.defined.extend(names.map(|pair| pair[1].clone()));
                (&it.attrs, it.ident.as_ref())
            }
            Item::Impl(it) => (&it.attrs, None),
            Item::Mod(it) => (&it.attrs, None),
            Item::Use(it) => (&it.attrs, None),
            _ => return,
        };
        if !is_for_tests(attributes) {
            self.defined.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.content.is_none() {
            self.children.push(module.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(
            Vec::new(),
            &item.tree,
            !matches!(item.vis, Visibility::Inherited),
        );
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<_> = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string())
            .collect();
        // A lone name in lower case may be a variable. If it is an import, its `use` has been counted.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.mentioned.push(names);
        }
        visit::visit_path(self, path);
    }
}
