//! The library's public calls and enumeration values, read from its source.

use std::collections::BTreeSet;

use syn::{ImplItem, Item, Type, UseTree, Visibility};

use crate::sources;

/// The types that hold state. The methods of the others only build or read plain values.
const STATEFUL: [&str; 11] = [
    "World",
    "Level",
    "NavMesh",
    "Mover",
    "Solid",
    "Drawing",
    "Progress",
    "Chunk",
    "ChunkBaker",
    "ChunkIndex",
    "ChunkLoader",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Call,
    Field,
    Value,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    pub owner: String,
    pub name: String,
    pub sort: Sort,
}

fn names_in(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => names_in(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(names_in).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        _ => panic!("the library exports by plain names"),
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn members_of(item: &Item) -> Option<(String, Sort, Vec<String>)> {
    Some(match item {
        Item::Enum(it) if is_public(&it.vis) => {
            (it.ident.to_string(), Sort::Value, it.variants.iter().map(|it| it.ident.to_string()).collect())
        }
        Item::Struct(it) if is_public(&it.vis) => {
            let fields = it.fields.iter().filter(|field| is_public(&field.vis)).flat_map(|field| &field.ident);
            (it.ident.to_string(), Sort::Field, fields.map(ToString::to_string).collect())
        }
        Item::Impl(it) if it.trait_.is_none() => {
            let Type::Path(owner) = &*it.self_ty else { return None };
            let owner = STATEFUL.iter().find(|&name| owner.path.is_ident(name))?;
            let call = |item: &ImplItem| match item {
                ImplItem::Fn(call) if is_public(&call.vis) => Some(call.sig.ident.to_string()),
                _ => None,
            };
            (owner.to_string(), Sort::Call, it.items.iter().filter_map(call).collect())
        }
        _ => return None,
    })
}

pub fn members() -> BTreeSet<Member> {
    let items = |path| Vec::from_iter(sources(path).iter().flat_map(|text| syn::parse_file(text).unwrap().items));
    let exports = |item| if let Item::Use(export) = item { names_in(&export.tree) } else { Vec::new() };
    let exported = Vec::from_iter(items("../crates/surefoot/src/lib.rs").into_iter().flat_map(exports));
    let all = items("../crates/surefoot/src");
    let public = all.iter().filter_map(members_of).filter(|(owner, ..)| exported.contains(owner));
    public
        .flat_map(|(owner, sort, names)| names.into_iter().map(move |name| Member { owner: owner.clone(), name, sort }))
        .collect()
}
