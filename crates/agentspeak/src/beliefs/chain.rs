//! Doubly linked lists through an array, so that an entry can be on several and leave each at once.

pub(super) const NO_SLOT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Link {
    previous: u32,
    pub next: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub first: u32,
    last: u32,
}

impl Default for Chain {
    fn default() -> Self {
        Self { first: NO_SLOT, last: NO_SLOT }
    }
}

impl Chain {
    #[inline]
    pub fn insert(&mut self, links: &mut Vec<Link>, slot: u32, last: bool) {
        let link = match last {
            true => Link { previous: self.last, next: NO_SLOT },
            false => Link { previous: NO_SLOT, next: self.first },
        };
        if links.len() <= slot as usize {
            links.resize(slot as usize + 1, link);
        }
        links[slot as usize] = link;
        self.connect(links, link.previous, slot);
        self.connect(links, slot, link.next);
    }

    #[inline]
    pub fn remove(&mut self, links: &mut [Link], slot: u32) {
        let Link { previous, next } = links[slot as usize];
        self.connect(links, previous, next);
    }

    #[inline]
    fn connect(&mut self, links: &mut [Link], previous: u32, next: u32) {
        *links.get_mut(previous as usize).map_or(&mut self.first, |link| &mut link.next) = next;
        *links.get_mut(next as usize).map_or(&mut self.last, |link| &mut link.previous) = previous;
    }

    pub fn slots(self, links: &[Link]) -> impl Iterator<Item = u32> {
        let real = |slot| Some(slot).filter(|&slot| slot != NO_SLOT);
        std::iter::successors(real(self.first), move |&slot| real(links[slot as usize].next))
    }
}
