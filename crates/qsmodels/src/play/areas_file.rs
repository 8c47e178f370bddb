//! The file in which a user names and adjusts the areas of a map.

use agentspeak::Files;
use bot::atlas::Landmark;
use bot::{Atlas, Folder};
use diagnostic::{Diagnostic, Source};
use nav::{AreaKind, FixedArea, NodeId};
use serde::Deserialize;
use toml::Spanned;

use super::layout::Layout;
use super::settings::Settings;
use crate::{Domain, MAX_AREAS};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Spanned<u32>,
    #[serde(default)]
    area: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    centre: Spanned<String>,
    kind: Option<Spanned<String>>,
    #[serde(default)]
    points: Vec<Spanned<String>>,
}

/// The areas that a user has fixed, each with its name.
pub(super) type NamedAreas = Vec<(String, FixedArea)>;

fn file_name(atlas: &Atlas) -> String {
    format!("{}.areas.toml", atlas.name)
}

/// The file for this map in a bot's folder, if there is one.
pub(super) fn find(folder: Option<&Folder>, atlas: &Atlas) -> Result<Option<Source>, Diagnostic> {
    folder.map_or(Ok(None), |folder| folder.read(&folder.path().join(file_name(atlas))))
}

pub(super) fn read(source: &Source, atlas: &Atlas) -> Result<NamedAreas, Diagnostic> {
    let error = |message: String, span: std::ops::Range<usize>| {
        Diagnostic::error(message).at(source, span.into())
    };
    // The shell empties the file before `--print-areas` can fill it.
    if source.text().trim().is_empty() {
        return Ok(NamedAreas::new());
    }
    let file: File = toml::from_str(source.text())
        .map_err(|cause| error(cause.message().into(), cause.span().unwrap_or_default()))?;
    if *file.version.get_ref() != VERSION {
        return Err(error(
            format!("only version {VERSION} of this format is known"),
            file.version.span(),
        ));
    }
    let point = |name: &Spanned<String>| match atlas.landmark(&name.get_ref().to_lowercase()) {
        Some(Landmark::Point(point)) => Ok(point),
        Some(Landmark::Item(item)) => Ok(atlas.items[item].point),
        None => {
            Err(error(format!("the map has no point or item `{}`", name.get_ref()), name.span())
                .suggesting(name.get_ref(), atlas.points.iter().map(|point| &point.name)))
        }
    };
    let mut areas = NamedAreas::new();
    for entry in &file.area {
        let (name, centre) = (entry.name.get_ref(), point(&entry.centre)?);
        if name.trim().is_empty() {
            return Err(error("an area needs a name".into(), entry.name.span()));
        }
        if areas.len() == MAX_AREAS {
            return Err(error(format!("a map has at most {MAX_AREAS} areas"), entry.name.span()));
        }
        if let Some((other, _)) =
            areas.iter().find(|(other, area)| other == name || area.centre == centre)
        {
            return Err(error(
                format!("this area has the same name or centre as `{other}`"),
                entry.name.span(),
            ));
        }
        let kind = entry.kind.as_ref().map(|kind| match kind.get_ref().to_lowercase().as_str() {
            "room" => Ok(AreaKind::Room),
            "corridor" => Ok(AreaKind::Corridor),
            _ => Err(error("an area is a `room` or a `corridor`".into(), kind.span())),
        });
        let nodes = entry.points.iter().map(point).collect::<Result<_, _>>()?;
        areas.push((name.clone(), FixedArea { centre, kind: kind.transpose()?, nodes }));
    }
    Ok(areas)
}

/// The areas in which `domain` sees a map, as a file to edit.
///
/// # Errors
/// If the domain's constants or its present file for this map are wrong.
pub fn areas_file(domain: &Domain, atlas: &Atlas) -> Result<String, Diagnostic> {
    let fixed = find(domain.folder(), atlas)?.map(|source| read(&source, atlas)).transpose()?;
    let layout = Layout::new(atlas, Settings::of(domain)?.areas, fixed.unwrap_or_default());
    let name_of = |node: &NodeId| atlas.point(*node).name.as_str();
    let mut text = format!(
        "# Save this as {} beside the bot. Areas that are left out are found anew.\n\
         # An area can also list `points = [\"name\"]` that must belong to it.\nversion = {VERSION}\n",
        file_name(atlas)
    );
    for (number, (area, name)) in layout.areas.all().iter().zip(&layout.names).enumerate() {
        let items = atlas.items.iter().filter(|item| area.nodes.contains(&item.point));
        let items: Vec<_> = items.map(|item| atlas.classes[item.class].name.as_str()).collect();
        let kind = if area.kind == AreaKind::Room { "room" } else { "corridor" };
        let [x, y, z] = atlas.point(area.centre).location.to_array();
        text += &format!(
            "\n# {number}: {} points around {x:.0}, {y:.0}, {z:.0}; items: {}\n[[area]]\nname = {}\ncentre = \"{}\"\nkind = \"{kind}\"\n",
            area.nodes.len(),
            if items.is_empty() { "none".into() } else { items.join(", ") },
            toml::Value::from(name.as_str()),
            name_of(&area.centre),
        );
    }
    Ok(text)
}
