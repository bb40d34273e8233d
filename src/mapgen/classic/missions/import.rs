//! A mission as a map, with its things and their kinds.

use std::path::{Path, PathBuf};

use toml_edit::DocumentMut;

use super::campaign::{self, Campaign};
use super::catalogue::{Catalogue, Class};
use super::draft::Draft;
use super::game_kinds::{self, GameKinds};
use super::strew::{self, Strewing};
use super::things::Things;
use super::{Converted, MissionType, choose, drawn, kept, kinds, line, settings};
use crate::content::{Layer, Notes, Subfolder};
use crate::english::counted;
use crate::files::data::{Node, Reader};
use crate::files::{self, Destination, Diagnostics};
use crate::mapgen::classic::recipe::split_number;
use crate::mapgen::classic::{Generator, generate};
use crate::media;
use crate::random::Seed;

/// Writes the mission at `FILE` or `FILE:N` as a map: the first, if no number is given.
///
/// A map in a `maps` folder gets its things too, and their kinds go in the `things` folder beside
/// that. `seed` settles all that the mission leaves to chance.
pub fn import(source: &Path, to: &Destination, seed: Seed) -> Result<Converted, Diagnostics> {
    let (path, number) = split_number(source);
    let campaign = Campaign::open(path)?;
    media::spare_sources(&[campaign.file().to_owned()], to.path())?;
    let root = Node::json(&campaign.text)?;
    let missions = campaign::missions(&root)?;
    let chosen = choose(missions, number).map_err(|fault| fault.in_file(campaign.file()))?;
    let (own_number, of_type) = chosen[0];
    let mission = &missions[own_number - 1];
    let catalogue = Catalogue::read(&campaign, &root)?;
    let home = Home::of(to)?;

    let reader = Reader::of(&root);
    let import = Import { mission, campaign: &campaign, catalogue, seed, reader: &reader };
    let draft = match of_type {
        MissionType::Static => drawn::read(mission, campaign.is_dogfight, &reader),
        MissionType::Generated(generator) => Some(import.generated(generator)),
    };
    let made = draft.and_then(|mut draft| {
        let (count, kinds) = import.furnish(&mut draft, home.as_ref());
        Some((draft.finish(mission, &reader)?, count, kinds))
    });
    let (mut drawn, count, kinds) = reader.finish(made)?;

    let written = match home.zip(kinds.filter(|it| it.iter().any(|(_, it)| it.is_table_like()))) {
        None => media::write_pair(to, &drawn.text, drawn.toml())?,
        Some((home, kinds)) => {
            let toml = media::targets(to.path()).pop().unwrap_or_default();
            let kinds = kinds.to_string();
            let beside = [(&*toml, drawn.toml().as_bytes()), (&*home.file, kinds.as_bytes())];
            to.write_contents(drawn.text.as_bytes(), &beside)?
        }
    };
    if number.is_none() && missions.len() > 1 {
        let (title, all) = (line(mission, "Title"), missions.len());
        let which =
            format!("this is mission {own_number} of {all}, \"{title:.60}\"; FILE:N picks another");
        drawn.remarks.insert(0, which);
    }
    let summary = format!("a map of {}, with {}", drawn.map.size(), counted(count, "thing"));
    Ok(Converted { written, summary, remarks: drawn.remarks })
}

/// Where a map's kinds go.
struct Home {
    file: PathBuf,
    /// The map's name, which starts the name of each.
    prefix: String,
    /// The kinds of the folder's other files.
    others: GameKinds,
}

impl Home {
    /// `None` for a map that lies in no content folder, where no game would find its kinds.
    fn of(to: &Destination) -> Result<Option<Self>, Diagnostics> {
        let is_in_maps = Subfolder::holding(to.path()) == Some(Subfolder::Maps) && !to.is_stream();
        let Some(maps) = to.path().parent().filter(|_| is_in_maps) else { return Ok(None) };
        let folder = maps.file_name().and(maps.parent()).map_or(maps.join(".."), Path::to_owned);
        let prefix = files::stem(to.path());
        let stem = format!("{prefix}-cdogs");
        let file =
            files::within(&files::within(&folder, game_kinds::FOLDER), &format!("{stem}.toml"));
        let layers = [Layer::Disk(folder)].into_iter();
        let others = GameKinds::read(layers, |other| !other.eq_ignore_ascii_case(&stem))?;
        Ok(Some(Self { file, prefix, others }))
    }
}

struct Import<'a> {
    mission: &'a Node<'a>,
    campaign: &'a Campaign,
    catalogue: Catalogue,
    seed: Seed,
    reader: &'a Reader<'a>,
}

impl Import<'_> {
    fn generated(&self, generator: Generator) -> Draft {
        let is_dogfight = self.campaign.is_dogfight;
        let mut settings = settings::read(self.mission, generator, is_dogfight, self.reader);
        let mends = settings.mend(|_| false);
        let mut draft = Draft::generated(&generate(&settings, self.seed), self.mission);
        let seed = self.seed;
        draft.remarks.push(format!("its map is generated, and --seed {seed} makes this one again"));
        draft.remarks.extend(mends.iter().filter(|it| settings.uses(it.name)).map(|it| it.note()));
        if is_dogfight {
            draft.remarks.push("it is a dogfight, so nothing is locked, and it has no exit".into());
        }
        draft
    }

    /// Gives `draft` its things. Returns how many, and the kinds that `home` needs for them.
    fn furnish(&self, draft: &mut Draft, home: Option<&Home>) -> (usize, Option<DocumentMut>) {
        let mut things = Things::placed_in(self.mission, self.reader);
        let stand_ins = things.placed.iter().map(|thing| thing.at).collect();
        let kept = kept::kinds(self.mission, stand_ins, self.reader);
        let Some(home) = home else {
            let count = match kept {
                Some(_) => own_things(draft),
                None => self.settle(&mut things, draft, &mut Vec::new()),
            };
            draft.remove_things();
            if count > 0 {
                let things = counted(count, "thing");
                draft.remarks.push(format!(
                    "this leaves out its {things}: only a map in a maps/ folder can have kinds beside it"
                ));
            }
            return (0, None);
        };

        let (count, mut kinds) = match kept {
            Some(kinds) => (own_things(draft), kinds),
            None => {
                let mut remarks = Vec::new();
                if own_things(draft) > 0 {
                    remarks.push(
                        "its things were changed after its export, so C-Dogs' are taken".into(),
                    );
                }
                draft.remove_things();
                let count = self.settle(&mut things, draft, &mut remarks);
                draft.remarks.extend(remarks.into_iter().chain(self.guesses(&things)));
                (count, kinds::write(&things, &self.catalogue, &home.prefix, &mut draft.notes))
            }
        };
        let before = kinds.len();
        kinds.retain(|name, _| !home.others.has(name));
        if let shared @ 1.. = before - kinds.len() {
            let shared = counted(shared, "kind");
            draft.remarks.push(format!("it uses {shared} that the folder has already, by name"));
        }
        (count, Some(kinds))
    }

    /// Leaves `things` with all that stand on the map, and counts them.
    fn settle(&self, things: &mut Things, draft: &Draft, remarks: &mut Vec<String>) -> usize {
        let Self { mission, catalogue, seed, reader, .. } = self;
        let is_dogfight = self.campaign.is_dogfight;
        if is_dogfight {
            let before = things.placed.len() + things.objectives.len();
            things.objectives.clear();
            things.placed.retain(|it| {
                it.sort.objective.is_none() && !matches!(it.sort.class, Class::Character(_))
            });
            if things.placed.len() < before {
                remarks
                    .push("it is a dogfight, so its characters and objectives are left out".into());
            }
        }
        let notes = Notes { start: draft.start, ..Notes::default() };
        let map = draft.map().with_notes(self.campaign.file(), notes);
        let mut lost = strew::drop_misplaced(&mut things.placed, &map, catalogue);

        let given = things.placed.len();
        let mut strewing = Strewing::new(&map, catalogue, things, seed.stream("things"));
        lost += strewing.objectives() + strewing.pickups(mission, reader);
        if !is_dogfight {
            lost += strewing.enemies(mission, reader);
        }
        strewing.objects(mission, reader);
        if let strewn @ 1.. = things.placed.len() - given {
            let strewn = counted(strewn, "thing");
            remarks.push(format!("--seed {seed} placed {strewn}, for which it gives only numbers"));
        }
        if lost > 0 {
            remarks.push(format!("left out, for want of free floor: {}", counted(lost, "thing")));
        }
        things.placed.len()
    }

    fn guesses(&self, things: &Things) -> Vec<String> {
        let classes = || things.placed.iter().map(|thing| &thing.sort.class);
        let is_character = |class: &&Class| matches!(class, Class::Character(_));
        let guesses = [
            (
                classes().any(|it| matches!(it, Class::Object(_)) && !self.catalogue.has(it)),
                "whether each of C-Dogs' own objects blocks the way is guessed from its name",
            ),
            (
                classes().filter(is_character).any(|class| !self.catalogue.has(class)),
                "it has characters that no characters.json beside it describes, so they are all alike",
            ),
            (
                !things.placed.is_empty(),
                "pictures, guns and explosions are left out: characters strike from beside their foe",
            ),
            (
                !things.objectives.is_empty(),
                "its objectives are [[objective]] tables, which a game's scripts can read",
            ),
        ];
        guesses
            .into_iter()
            .filter(|&(holds, _)| holds)
            .map(|(_, remark)| remark.to_owned())
            .collect()
    }
}

/// How many things a map that we exported has in its notes, or drawn on it.
fn own_things(draft: &Draft) -> usize {
    let listed = super::stand_ins::listed(&draft.notes).len();
    listed + super::stand_ins::drawn(&draft.notes, &draft.cells).len()
}
