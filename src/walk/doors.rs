use crate::content::{KeyColour, Map, Role};
use crate::grid::{BitGrid, Cell};

/// The keys that someone carries.
///
/// ```
/// use duskcast::content::{Content, KeyColour, Map};
/// use duskcast::{grid::Cell, walk::Keys};
///
/// let map = Map::parse("@R ", Content::built_in().materials()?)?;
/// let red_door = Cell::new(1, 0);
/// let mut keys = Keys::default();
/// assert_eq!(keys.lacking(&map, red_door), Some(KeyColour::Red));
/// keys.add(KeyColour::Red);
/// assert!(keys.can_enter(&map, red_door));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u8);

impl Keys {
    /// Every key.
    pub const ALL: Self = Self(u8::MAX);

    /// Adds a key.
    pub fn add(&mut self, key: KeyColour) {
        self.0 |= 1 << key as u8;
    }

    /// Whether this key is among them.
    pub fn has(self, key: KeyColour) -> bool {
        self.0 >> key as u8 & 1 == 1
    }

    /// The key that the door at `cell` needs, if there is such a door and the key is not among these.
    #[inline]
    pub fn lacking(self, map: &Map, cell: Cell) -> Option<KeyColour> {
        // Most cells are ruled out without looking up their material.
        if !map.solid().contains(cell) {
            return None;
        }
        match map.role(cell) {
            Some(Role::Door(Some(key))) if !self.has(key) => Some(key),
            _ => None,
        }
    }

    /// Whether their carrier can walk onto `cell`.
    #[inline]
    pub fn can_enter(self, map: &Map, cell: Cell) -> bool {
        map.walkable().contains(cell) && self.lacking(map, cell).is_none()
    }

    /// [`Self::can_enter`], for the 64 cells from `first` rightwards.
    #[cfg(feature = "engine")]
    pub(crate) fn open_word(self, map: &Map, first: Cell) -> u64 {
        let mut open = map.walkable().word_at(first);
        let mut doors = open & map.solid().word_at(first);
        while doors != 0 {
            let bit = doors.trailing_zeros();
            open &= !(u64::from(!self.can_enter(map, first.offset(bit as i32, 0))) << bit);
            doors &= doors - 1;
        }
        open
    }
}

/// What blocks light on a map as its doors open and close.
///
/// ```
/// use duskcast::content::{Content, Map};
/// use duskcast::grid::Cell;
/// use duskcast::walk::{Keys, Walls};
///
/// let map = Map::parse("@+ ", Content::built_in().materials()?)?;
/// let door = Cell::new(1, 0);
/// let mut walls = Walls::new(&map);
/// assert!(walls.solid().contains(door));
/// walls.swing_doors(&map, [(Cell::new(0, 0), Keys::default())]);
/// assert!(!walls.solid().contains(door));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walls {
    solid: BitGrid,
    open: Vec<Cell>,
}

impl Walls {
    /// The walls of `map`, with every door closed.
    pub fn new(map: &Map) -> Self {
        Self { solid: map.solid().clone(), open: Vec::new() }
    }

    /// Opens each door that one of `walkers` is on or next to and may open, and closes the rest.
    pub fn swing_doors(&mut self, map: &Map, walkers: impl IntoIterator<Item = (Cell, Keys)>) {
        for door in self.open.drain(..) {
            self.solid.set(door, true);
        }
        for (at, keys) in walkers {
            for cell in at.neighbours().into_iter().chain([at]) {
                if self.solid.contains(cell)
                    && matches!(map.role(cell), Some(Role::Door(_)))
                    && keys.can_enter(map, cell)
                {
                    self.solid.set(cell, false);
                    self.open.push(cell);
                }
            }
        }
    }

    /// Whether there is an open door at `cell`.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.open.contains(&cell)
    }

    /// The cells that block light now, for [`View::cast`](crate::sight::View::cast).
    pub fn solid(&self) -> &BitGrid {
        &self.solid
    }
}
