//! Which variable to decide next: the one that has had most to do with recent conflicts.

const ABSENT: u32 = u32::MAX;
/// Activities are scaled down when they pass this, long before they could overflow.
const HUGE: f64 = 1e100;

/// A binary heap by activity, which holds at least every open variable.
pub(super) struct Order {
    activities: Vec<f64>,
    /// What a bump adds. It grows, so that old bumps count for less.
    step: f64,
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Order {
    pub fn new(activities: Vec<f64>) -> Self {
        let places = vec![ABSENT; activities.len()];
        Self { activities, step: 1.0, heap: Vec::new(), places }
    }

    #[inline]
    fn activity(&self, variable: usize) -> f64 {
        self.activities[variable]
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.step;
        if self.places[variable] != ABSENT {
            self.raise(variable, self.places[variable] as usize);
        }
    }

    /// Makes all bumps so far count for this share of what they did.
    pub fn decay(&mut self, share: f64) {
        self.step /= share;
        if self.step > HUGE {
            self.step /= HUGE;
            self.activities.iter_mut().for_each(|activity| *activity /= HUGE);
        }
    }

    /// Takes out the most active variable.
    pub fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()? as usize;
        let top = self.heap.first().map_or(last, |&top| top as usize);
        self.places[top] = ABSENT;
        if top != last {
            // The hole sinks to a leaf, where the last variable most likely belongs.
            let mut hole = 0;
            while let Some(&left) = self.heap.get(2 * hole + 1) {
                let right = self.heap.get(2 * hole + 2).copied().unwrap_or(left);
                let is_right = self.activity(right as usize) > self.activity(left as usize);
                self.put(if is_right { right } else { left } as usize, hole);
                hole = 2 * hole + 1 + usize::from(is_right);
            }
            self.raise(last, hole);
        }
        Some(top)
    }

    fn raise(&mut self, variable: usize, mut place: usize) {
        while place > 0 {
            let parent = self.heap[(place - 1) / 2] as usize;
            if self.activity(parent) >= self.activity(variable) {
                break;
            }
            self.put(parent, place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    #[inline]
    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place] = variable as u32;
        self.places[variable] = place as u32;
    }
}
