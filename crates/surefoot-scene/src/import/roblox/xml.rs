//! Checks the nesting of a Roblox XML file, and keeps the elements that are wanted.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::dom::{self, MAX_INSTANCES, Type};
use crate::limits;

/// Of elements. `rbx_xml` reads them by recursion.
const MAX_DEPTH: u64 = 200;

/// The same file without what is not wanted. Lines keep their numbers.
pub(super) fn sanitize(text: &str) -> Result<String, String> {
    let (mut reader, mut sanitized) = (Reader::from_str(text), String::new());
    // For each open element, whether it is a list of properties.
    let (mut open, mut instances) = (Vec::new(), 0);
    loop {
        let start = reader.buffer_position() as usize;
        let blame = |cause: &dyn std::fmt::Display| {
            format!("line {}: {cause}", 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count())
        };
        let is_kept = match reader.read_event().map_err(|cause| blame(&cause))? {
            Event::Eof if open.is_empty() => return Ok(sanitized),
            Event::Eof => return Err("it ends inside an element: the file may be cut short".into()),
            Event::Start(element) if !is_wanted(&element, &open) => {
                reader.read_to_end(element.name()).map_err(|cause| blame(&cause))?;
                false
            }
            Event::Start(element) => {
                open.push(element.local_name().into_inner() == "Properties");
                instances += u64::from(element.local_name().into_inner() == "Item");
                true
            }
            Event::Empty(element) => {
                instances += u64::from(element.local_name().into_inner() == "Item");
                is_wanted(&element, &open)
            }
            Event::End(_) => open.pop().is_some(),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => !open.is_empty(),
            // A document type could define entities that hold elements.
            Event::DocType(_) | Event::Decl(_) | Event::PI(_) | Event::Comment(_) => false,
        };
        limits::check(open.len() as u64, MAX_DEPTH, "or more levels of nesting")?;
        limits::check(instances, MAX_INSTANCES, "or more instances")?;
        let span = text.get(start..reader.buffer_position() as usize).ok_or_else(|| blame(&"this is not XML"))?;
        if is_kept { sanitized.push_str(span) } else { sanitized.extend(span.matches('\n')) }
    }
}

fn is_wanted(element: &BytesStart, open: &[bool]) -> bool {
    let tag = element.local_name().into_inner();
    match open {
        [_] => tag == "Item",
        [.., true] => {
            let name = element.try_get_attribute("name").ok().flatten();
            name.and_then(|name| dom::wanted(&name.value)).is_some_and(|kind| tags(kind).contains(&tag))
        }
        _ => true,
    }
}

fn tags(kind: Type) -> &'static [&'static str] {
    match kind {
        Type::Text => &["string", "BinaryString"],
        Type::Flag => &["bool"],
        Type::Number => &["float"],
        Type::Vector => &["Vector3"],
        Type::Frame => &["CoordinateFrame"],
        Type::Token => &["token"],
        Type::Reference => &["Ref"],
    }
}
