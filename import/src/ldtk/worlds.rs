//! Where a project's levels lie, and which of them a name asks for.

use std::collections::BTreeMap;
use std::ops;

use verbatick_core::suggest;
use verbatick_math::{Rect, Vec2, vec2};

use super::document::{for_each, given, name, number, whole};
use super::levels::Site;
use crate::walk::{At, Fields, Range};

/// What a project with one world calls it.
const ONLY_WORLD: &str = "World";

#[derive(Default)]
pub(super) struct Worlds {
    worlds: Vec<World>,
    /// Of all worlds, in the file's order.
    pub(super) levels: Vec<LevelEntry>,
    by_iid: BTreeMap<String, usize>,
    by_uid: BTreeMap<u32, usize>,
}

struct World {
    name: String,
    levels: ops::Range<usize>,
    /// The way from each level to the next, if they stand in a line.
    line: Option<Vec2>,
}

/// What the project itself says of a level, even if the rest is in another file.
pub(super) struct LevelEntry {
    pub(super) name: String,
    /// The asset that is this level alone.
    pub(super) scene: String,
    pub(super) iid: Option<String>,
    pub(super) bounds: Rect,
    pub(super) depth: i32,
    world: usize,
}

/// The levels of one scene.
pub(super) struct Selection {
    /// Its name, if it is a whole world.
    pub(super) world: Option<String>,
    pub(super) bounds: Rect,
    levels: ops::Range<usize>,
    /// The depth that is played. Levels at others are scenery.
    depth: i32,
}

fn for_each_world(project: &Fields, mut visit: impl FnMut(&Fields)) {
    if given(project, "worlds").is_none_or(|worlds| worlds.list().len() == 0) {
        visit(project);
    }
    for_each(project, "worlds", |_, world| {
        visit(world);
        Some(())
    });
}

/// Visits each level with its index in [`Worlds::levels`].
pub(super) fn for_each_level(project: &Fields, mut visit: impl FnMut(usize, &At)) {
    let mut index = 0;
    for_each_world(project, |world| {
        for level in world.get("levels").iter().flat_map(At::list) {
            visit(index, &level);
            index += 1;
        }
    });
}

impl Worlds {
    pub(super) fn read(fields: &Fields, project: &str) -> Option<Self> {
        let (mut all, mut sound) = (Self::default(), true);
        for_each_world(fields, |world| sound &= all.add_world(world).is_some());
        let mut uses = BTreeMap::new();
        all.levels.iter().for_each(|level| *uses.entry(level.name.clone()).or_insert(0) += 1);
        for level in &mut all.levels {
            level.scene = match uses[&level.name] {
                1 => format!("{project}#{}", level.name),
                _ => format!("{project}#{}/{}", all.worlds[level.world].name, level.name),
            };
        }
        sound.then_some(all)
    }

    fn add_world(&mut self, fields: &Fields) -> Option<()> {
        let layouts = [
            ("Free", None),
            ("GridVania", None),
            ("LinearHorizontal", Some(Vec2::X)),
            ("LinearVertical", Some(Vec2::Y)),
        ];
        let line = given(fields, "worldLayout").and_then(|at| at.choice(&layouts)).flatten();
        let name = given(fields, "identifier").and_then(|at| name(&at)).unwrap_or(ONLY_WORLD).into();
        let (first, listed) = (self.levels.len(), fields.required("levels")?);
        let (mut next, mut sound) = (Vec2::ZERO, true);
        for level in listed.list() {
            match self.add_level(&level, line.map(|_| next)) {
                Some(size) => next += size * line.unwrap_or_default(),
                None => sound = false,
            }
        }
        self.worlds.push(World { name, levels: first..self.levels.len(), line });
        sound.then_some(())
    }

    /// Gives its size. The file has no `corner` for a level in a line.
    fn add_level(&mut self, at: &At, corner: Option<Vec2>) -> Option<Vec2> {
        let fields = at.open_fields()?;
        let [width, height] = ["pxWid", "pxHei"].map(|key| fields.required(key)?.number(Range::Positive));
        let [x, y, depth] =
            ["worldX", "worldY", "worldDepth"].map(|key| number(&fields, key, Range::Any).unwrap_or(0.0));
        let (corner, size) = (corner.unwrap_or(vec2(x, y)), vec2(width?, height?));
        let iid = given(&fields, "iid").and_then(|at| name(&at)).map(String::from);
        let name = name(&fields.required("identifier")?)?.into();
        self.by_iid.extend(iid.clone().map(|iid| (iid, self.levels.len())));
        self.by_uid.extend(whole(&fields, "uid").map(|uid| (uid, self.levels.len())));
        let (bounds, world) = (Rect { min: corner, max: corner + size }, self.worlds.len());
        self.levels.push(LevelEntry { name, scene: String::new(), iid, bounds, depth: depth as i32, world });
        Some(size)
    }

    /// A level's name comes before a world's, and `WORLD/LEVEL` tells apart levels of one name.
    pub(super) fn select(&self, part: Option<&str>) -> Result<Selection, String> {
        let named = |part: &str| {
            let (world, name) = part.split_once('/').map_or((None, part), |(world, name)| (Some(world), name));
            let in_world = |level: &LevelEntry| world.is_none_or(|world| self.worlds[level.world].name == world);
            let found = self.levels.iter().position(|level| level.name == name && in_world(level));
            found.or_else(|| self.by_iid.get(part).copied())
        };
        let (world, levels) = match part.and_then(named) {
            Some(index) => (None, index..index + 1),
            None => {
                let found = self.worlds.iter().find(|world| part.is_none_or(|part| world.name == part));
                let world = found.ok_or_else(|| self.unknown(part.unwrap_or(ONLY_WORLD)))?;
                (Some(world.name.clone()), world.levels.clone())
            }
        };
        let chosen = || self.levels[levels.clone()].iter();
        let bounds = chosen().map(|level| level.bounds).reduce(Rect::union).filter(|bounds| !bounds.is_empty());
        let bounds = bounds.ok_or("this world has no levels")?;
        let depth = chosen().map(|level| level.depth).min_by_key(|depth| (depth.unsigned_abs(), *depth < 0));
        Ok(Selection { world, bounds, depth: depth.unwrap_or(0), levels })
    }

    /// Of the worlds after the first that have levels.
    pub(super) fn later_names(&self) -> impl Iterator<Item = &str> {
        self.worlds.iter().skip(1).filter(|world| !world.levels.is_empty()).map(|world| &*world.name)
    }

    fn unknown(&self, part: &str) -> String {
        let (levels, worlds) =
            (self.levels.iter().map(|level| &*level.name), self.worlds.iter().map(|world| &*world.name));
        format!("no level or world {part:?}{}", suggest(part, levels.chain(worlds)))
    }

    /// The level that an object's `levelIid`, or before version 1 its `levelUid`, names.
    pub(super) fn linked(&self, link: &Fields) -> Option<&LevelEntry> {
        let by_iid = given(link, "levelIid").and_then(|iid| self.by_iid.get(iid.text()?));
        Some(&self.levels[*by_iid.or_else(|| self.by_uid.get(&whole(link, "levelUid")?))?])
    }

    /// The levels that touch one, each with its direction. LDtk lists none for levels in a line.
    pub(super) fn neighbours(&self, index: usize, level: &Fields) -> Vec<(&LevelEntry, String)> {
        let (world, mut found) = (&self.worlds[self.levels[index].world], Vec::new());
        if let Some(line) = world.line {
            let directions = if line == Vec2::X { ["w", "e"] } else { ["n", "s"] };
            let sides = [index.wrapping_sub(1), index + 1].into_iter().zip(directions);
            let sides = sides.filter(|(other, _)| world.levels.contains(other));
            return sides.map(|(other, direction)| (&self.levels[other], direction.into())).collect();
        }
        for_each(level, "__neighbours", |_, link| {
            found.push((self.linked(link)?, name(&link.required("dir")?)?.into()));
            Some(())
        });
        found
    }
}

impl Selection {
    /// Where a level goes, if it is in the scene.
    pub(super) fn site_of(&self, index: usize, worlds: &Worlds) -> Option<Site> {
        let level = worlds.levels.get(index).filter(|_| self.levels.contains(&index))?;
        let scenery = level.depth != self.depth;
        let rank = if scenery { level.depth.into() } else { i64::MAX };
        Some(Site { index, bounds: level.bounds.translated(-self.bounds.min), rank, scenery })
    }
}
