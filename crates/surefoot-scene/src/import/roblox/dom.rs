//! A Roblox file's tree of instances, with only the properties that a level needs.
//!
//! `rbx_binary` and `rbx_xml` trust what they read: a damaged file makes them panic, ask for gigabytes or overflow the
//! stack. So each gets a copy that has been checked, and from which all other properties are gone.

use glam::{DMat4, DVec3, Vec3};
use rbx_dom_weak::types::{Variant, Vector3};
use rbx_dom_weak::{Instance, WeakDom};
use rbx_reflection::ReflectionDatabase;
use rbx_xml::{DecodeOptions, DecodePropertyBehavior};

use super::{binary, xml};
use crate::import::STUD;

pub(super) const MAX_INSTANCES: u64 = 2_000_000;

/// The type of a property, by its number in a binary file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Text = 0x01,
    Flag = 0x02,
    Number = 0x04,
    Vector = 0x0e,
    Frame = 0x10,
    Token = 0x12,
    Reference = 0x13,
}

/// The type of a property that is wanted.
pub(super) fn wanted(name: &str) -> Option<Type> {
    Some(match name {
        "Name" | "Label" | "SmoothGrid" => Type::Text,
        "Anchored" | "CanCollide" | "CharacterUseJumpPower" | "IsBidirectional" | "PassThrough" => Type::Flag,
        "CharacterJumpHeight" | "CharacterJumpPower" | "CharacterMaxSlopeAngle" | "CharacterWalkSpeed" | "Gravity" => {
            Type::Number
        }
        "size" | "Size" => Type::Vector,
        "CFrame" => Type::Frame,
        "Material" | "shape" | "Shape" => Type::Token,
        "Attachment0" | "Attachment1" => Type::Reference,
        _ => return None,
    })
}

pub(super) fn open(bytes: &[u8]) -> Result<WeakDom, String> {
    // With no classes to look up, properties keep the names that they have in the file, and take little room.
    let no_classes = ReflectionDatabase::new();
    if bytes.starts_with(binary::MAGIC) {
        let reader = rbx_binary::Deserializer::new().reflection_database(&no_classes);
        return reader.deserialize(&binary::sanitize(bytes)?[..]).map_err(|cause| format!("it is damaged: {cause}"));
    }
    if !bytes.trim_ascii_start().starts_with(b"<") {
        return Err("it is not a Roblox place or model".into());
    }
    let options = DecodeOptions::new().reflection_database(&no_classes);
    let text = xml::sanitize(&String::from_utf8_lossy(bytes))?;
    rbx_xml::from_str(text, options.property_behavior(DecodePropertyBehavior::NoReflection))
        .map_err(|cause| cause.to_string())
}

/// An instance. Tools other than Studio leave out properties that have their defaults.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    dom: &'a WeakDom,
    instance: &'a Instance,
}

impl<'a> Item<'a> {
    pub fn root(dom: &'a WeakDom) -> Self {
        Self { dom, instance: dom.root() }
    }

    pub fn name(self) -> &'a str {
        &self.instance.name
    }

    pub fn class(self) -> &'static str {
        self.instance.class.as_str()
    }

    pub fn is_a(self, class: &str) -> bool {
        let database = rbx_reflection_database::get_bundled();
        let own = database.classes.get(self.class());
        own.is_some_and(|own| database.superclasses_iter(own).any(|other| other.name == class))
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { instance: self.dom.get_by_ref(self.instance.parent())?, ..self })
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.instance.children().iter().filter_map(move |&id| Some(Self { instance: self.dom.get_by_ref(id)?, ..self }))
    }

    pub fn child(self, class: &str) -> Option<Self> {
        self.children().find(|child| child.class() == class)
    }

    /// Studio writes `Size` and `Shape` in lower case.
    fn get(self, name: &str) -> Option<&'a Variant> {
        let get = |name: &str| self.instance.properties.get(&name.into());
        get(name).or_else(|| get(&name.to_lowercase()))
    }

    pub fn flag(self, name: &str, default: bool) -> bool {
        if let Some(&Variant::Bool(value)) = self.get(name) { value } else { default }
    }

    pub fn number(self, name: &str) -> Option<f32> {
        if let Variant::Float32(value) = self.get(name)? { Some(*value) } else { None }
    }

    pub fn token(self, name: &str) -> Option<u32> {
        if let Variant::Enum(value) = self.get(name)? { Some(value.to_u32()) } else { None }
    }

    pub fn bytes(self, name: &str) -> &'a [u8] {
        match self.get(name) {
            Some(Variant::String(text)) => text.as_bytes(),
            Some(Variant::BinaryString(bytes)) => bytes.as_ref(),
            _ => &[],
        }
    }

    pub fn label(self) -> String {
        String::from_utf8_lossy(self.bytes("Label")).into_owned()
    }

    pub fn reference(self, name: &str) -> Option<Self> {
        let Variant::Ref(id) = self.get(name)? else { return None };
        Some(Self { instance: self.dom.get_by_ref(*id)?, ..self })
    }

    /// In metres.
    pub fn size(self) -> DVec3 {
        let default = || {
            let database = rbx_reflection_database::get_bundled();
            database.find_default_property(database.classes.get(self.class())?, "Size")
        };
        match self.get("Size").or_else(default) {
            Some(&Variant::Vector3(size)) => vector(size).abs() * STUD,
            _ => DVec3::ZERO,
        }
    }

    /// Its `CFrame`, in metres.
    pub fn frame(self) -> DMat4 {
        let Some(Variant::CFrame(frame)) = self.get("CFrame") else { return DMat4::IDENTITY };
        let columns = frame.orientation.transpose();
        let [x, y, z] = [columns.x, columns.y, columns.z].map(|axis| vector(axis).extend(0.0));
        DMat4::from_cols(x, y, z, (vector(frame.position) * STUD).extend(1.0))
    }
}

fn vector(Vector3 { x, y, z }: Vector3) -> DVec3 {
    Vec3::new(x, y, z).as_dvec3()
}
