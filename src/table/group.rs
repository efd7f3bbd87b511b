//! Names, and the parts that each stands for.

use std::collections::HashMap;

use super::{GroupId, Part, PartId};
use crate::document::Section;

/// The parts that a name stands for.
#[derive(Clone, Debug)]
pub struct Group {
    /// A bank needs none: it starts again when complete, though no rule can speak of it.
    pub name: Option<String>,
    pub parts: Vec<PartId>,
    /// Whether every part lights itself. When a bank is all lit it is complete, and starts again.
    pub is_bank: bool,
}

/// What the parts of one group have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    Name(String),
    /// They have no name, and come from the section that starts at this byte of the file.
    Section(usize),
}

/// Why `name` cannot be used in a sentence, if it cannot.
pub fn name_flaw(name: &str) -> Option<&'static str> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    (!plain || name.is_empty() || name == "it")
        .then_some("must be one word of letters, digits, - and _, other than \"it\"")
}

pub fn read_name<'a>(keys: &mut Section<'a>) -> &'a str {
    let name = keys.required("name", Section::text);
    if let Some(flaw) = name_flaw(name) {
        keys.reject("name", flaw);
    }
    name
}

/// Makes a group of the parts that share a tag, and one called `name.N` for each part of a larger
/// group.
pub fn gather(parts: &mut [Part], tags: &[Tag]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut ids = HashMap::new();
    for (index, (part, tag)) in parts.iter_mut().zip(tags).enumerate() {
        let name = match tag {
            Tag::Name(name) => Some(name.clone()),
            Tag::Section(_) if part.lights_itself() => None,
            Tag::Section(_) => continue,
        };
        let id = *ids.entry(tag).or_insert_with(|| {
            groups.push(Group { name, parts: Vec::new(), is_bank: true });
            GroupId(groups.len() - 1)
        });
        groups[id.0].parts.push(PartId(index));
        groups[id.0].is_bank &= part.lights_itself();
        part.group = Some(id);
    }
    let mut singles = Vec::new();
    for group in groups.iter().filter(|group| group.parts.len() > 1) {
        let Some(name) = &group.name else { continue };
        for (&part, number) in group.parts.iter().zip(1..) {
            parts[part.0].own_group = Some(GroupId(groups.len() + singles.len()));
            let name = Some(format!("{name}.{number}"));
            singles.push(Group { name, parts: vec![part], is_bank: false });
        }
    }
    groups.extend(singles);
    groups
}
