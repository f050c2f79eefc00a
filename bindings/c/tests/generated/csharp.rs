//! The C# wrapper's imports, by csbindgen. That takes plain pointers, so the source is first respelt for it.

use std::fs;
use std::path::Path;

use heck::ToUpperCamelCase;
use quote::{ToTokens, format_ident};
use regex::Regex;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Field, FnArg, GenericArgument, Item, ItemFn, PathArguments, Type, parse_quote};

/// The types that the wrapper declares itself, without `Surefoot`, and with its name after a colon if that differs.
/// Its own tests hold them against the header. Any other struct is generated, as `Native…`.
const DECLARED: &str = "Access Action:PathAction Activity:AgentActivity Advice AgentId AgentState AreaId BodyId \
    Bounds:Extent ChunkId Color:InkColor Control:AgentControl Cover Cue EventKind:AgentEventKind FacingKind GroundRay \
    Hit LadderId Line:DrawnLine LinkId LinkKind Loader:LoaderHandle MachineId Motion:AgentMotion Mover:MoverHandle \
    MoverState Next:UpcomingKind Operation OrderKind PathStatus PatrolOrder Place Placement Reachability ReactionKind \
    Region Result:ResultCode Sight Sighting SolidId SolidKind Status:AgentStatus Triangle:DrawnTriangle Upcoming Vec3 \
    WaterId World:WorldHandle";

pub fn imports() -> String {
    let mut sources = Vec::from_iter(["api", "boundary"].iter().flat_map(|folder| {
        fs::read_dir(crate::root().join("src").join(folder)).unwrap().map(|entry| entry.unwrap().path())
    }));
    sources.sort();
    let mut items = Vec::from_iter(
        sources.iter().flat_map(|file| syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items),
    );
    let mut respeller = Respeller { items: items.clone() };
    items.iter_mut().for_each(|item| respeller.visit_item_mut(item));

    let [input, output] = ["respelt.rs", "Native.cs"].map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    fs::write(&input, String::from_iter(items.iter().map(|item| item.to_token_stream().to_string()))).unwrap();
    csbindgen::Builder::default()
        .input_extern_file(input)
        .csharp_namespace("Surefoot")
        .csharp_class_name("Native")
        .csharp_dll_name("surefoot_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_generate_const_filter(|name| name == "SUREFOOT_API_VERSION")
        .generate_csharp_file(&output)
        .unwrap();
    let by_reference = Regex::new(r"([\w*]+)\* (in|out|ref)_").unwrap();
    let text = by_reference.replace_all(&fs::read_to_string(output).unwrap(), "$2 $1 @").into_owned();
    let text = text.replace("out bool", "[MarshalAs(UnmanagedType.U1)] out bool");
    // Comments are for C, and the header has them.
    let lines =
        text.lines().map(str::trim_end).filter(|line| !line.is_empty() && !line.trim_start().starts_with("///"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

struct Respeller {
    items: Vec<Item>,
}

fn declared_name(name: &str) -> Option<&'static str> {
    let mut names = DECLARED.split_whitespace().map(|entry| entry.split_once(':').unwrap_or((entry, entry)));
    names.find(|&(ours, _)| ours == name).map(|(_, theirs)| theirs)
}

/// `T`, if the type is `wrapper<T>`.
fn inside<'a>(wrapper: &str, outer: &'a Type) -> Option<&'a Type> {
    let Type::Path(path) = outer else { return None };
    let segment = path.path.segments.last().filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}

impl VisitMut for Respeller {
    /// A reference becomes a pointer, and its name tells how C# is to pass it.
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        let gives_up_handle = function.sig.ident.to_string().ends_with("_destroy");
        for input in &mut function.sig.inputs {
            let FnArg::Typed(argument) = input else { continue };
            let Some(Type::Reference(reference)) = inside("Option", &argument.ty).cloned() else {
                if gives_up_handle {
                    *argument.ty = parse_quote!(isize);
                }
                self.visit_type_mut(&mut argument.ty);
                continue;
            };
            let mut target = *reference.elem;
            let is_result = inside("MaybeUninit", &target).is_some();
            self.visit_type_mut(&mut target);
            let name = target.to_token_stream().to_string();
            let mode = match reference.mutability {
                Some(_) if is_result => "out_",
                Some(_) => "ref_",
                None if name.starts_with("Native") => "in_",
                None => "",
            };
            *argument.ty = if name.ends_with("Handle") { parse_quote!(*mut isize) } else { parse_quote!(*mut #target) };
            let marked =
                format_ident!("{mode}{}", argument.pat.to_token_stream().to_string().replace([' ', '(', ')', ','], ""));
            *argument.pat = parse_quote!(#marked);
        }
        self.visit_return_type_mut(&mut function.sig.output);
    }

    fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
        if let Some(name) = item.ident.to_string().strip_prefix("Surefoot") {
            item.ident = format_ident!("Native{name}");
        }
        visit_mut::visit_item_struct_mut(self, item);
    }

    fn visit_field_mut(&mut self, field: &mut Field) {
        field.ident = field.ident.take().map(|name| format_ident!("{}", name.to_string().to_upper_camel_case()));
        self.visit_type_mut(&mut field.ty);
    }

    fn visit_type_mut(&mut self, spelt: &mut Type) {
        if let Some(inner) = inside("MaybeUninit", spelt) {
            *spelt = inner.clone();
        }
        if let Some(name) =
            spelt.to_token_stream().to_string().strip_prefix("Surefoot").filter(|name| !name.contains(' '))
        {
            let name =
                declared_name(name).map_or_else(|| format_ident!("Native{name}"), |name| format_ident!("{name}"));
            *spelt = parse_quote!(#name);
        }
        visit_mut::visit_type_mut(self, spelt);
    }

    /// The length of an array has to be a literal.
    fn visit_type_array_mut(&mut self, array: &mut syn::TypeArray) {
        let value = |item: &Item| match (item, &array.len) {
            (Item::Const(constant), Expr::Path(length)) if length.path.is_ident(&constant.ident) => {
                Some(*constant.expr.clone())
            }
            _ => None,
        };
        if let Some(length) = self.items.iter().find_map(value) {
            array.len = length;
        }
    }
}
