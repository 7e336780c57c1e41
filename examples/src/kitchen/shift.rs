//! The rules. Time is counted in ticks and beats, and whatever happens is sent on as `News`.

use verbatick::prelude::*;

/// Each rush of a shift: its name, the ticks in a beat, the most fillings in an order, and the beats that customers
/// allow for ten layers.
const RUSHES: [(&str, u32, u32, u32); 4] =
    [("Breakfast", 36, 2, 24), ("Elevenses", 32, 3, 19), ("Lunch rush", 28, 4, 16), ("Last orders", 26, 5, 14)];
const BEATS_IN_A_RUSH: u32 = 64;
pub(super) const LAST_BEAT: u32 = BEATS_IN_A_RUSH * RUSHES.len() as u32;
/// The beats before work starts.
pub(super) const COUNT_IN: u32 = 4;
pub(super) const MOST_WALKOUTS: u32 = 3;
pub(super) const CUSTOMERS: [&str; 6] = ["Pip", "Imani", "Walter", "Zuri", "Astrid", "Ravi"];
/// The most ticks by which a perfect layer, and a good one, can miss the beat.
const PERFECT: i32 = 4;
const GOOD: i32 = 8;

/// What a sandwich is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant is a food")]
pub enum Ingredient {
    Ham,
    Cheese,
    Bread,
    Lettuce,
    Tomato,
}

impl Ingredient {
    pub(super) const ALL: [Self; 5] = [Self::Ham, Self::Cheese, Self::Bread, Self::Lettuce, Self::Tomato];
    const FILLINGS: [Self; 4] = [Self::Ham, Self::Cheese, Self::Lettuce, Self::Tomato];

    /// The name of its action, and the id of its button.
    pub fn name(self) -> &'static str {
        ["ham", "cheese", "bread", "lettuce", "tomato"][self as usize]
    }
}

/// A customer's ticket.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    /// From the bottom up.
    pub recipe: Vec<Ingredient>,
    /// How many layers are on the plate.
    pub laid: usize,
    /// The beats until the customer walks out.
    pub patience: u32,
    pub(super) full_patience: u32,
    pub(super) customer: usize,
}

/// How this game is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shift {
    /// The last beat that sounded.
    pub beat: u32,
    /// The ticks since then.
    pub tick: u32,
    /// The queue. The first is being made.
    pub orders: Vec<Order>,
    /// Points so far.
    pub score: u32,
    /// Layers in a row that were right and on time.
    pub combo: u32,
    /// Orders that were finished.
    pub served: u32,
    /// Customers who gave up.
    pub walkouts: u32,
    pub(super) best_combo: u32,
    /// A beat takes one layer, so that mashing the buttons gets nowhere.
    used_beat: u32,
    closed_at: Option<u32>,
}

/// What the counter shows and the band plays.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum News {
    Beat,
    /// A layer went on, at a height in the sandwich and so many ticks late.
    Laid {
        ingredient: Ingredient,
        height: usize,
        late: i32,
        grade: Grade,
    },
    Wrong(Ingredient),
    TooFast(Ingredient),
    Served {
        tip: u32,
    },
    WalkedOut,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Grade {
    Perfect,
    Good,
    Sloppy,
}

impl Shift {
    fn rush(&self) -> (&'static str, u32, u32, u32) {
        RUSHES[(self.beat.min(LAST_BEAT - 1) / BEATS_IN_A_RUSH) as usize]
    }

    pub(super) fn rush_name(&self) -> &'static str {
        self.rush().0
    }

    /// The ticks from the last beat to the next.
    pub fn beat_length(&self) -> u32 {
        self.rush().1
    }

    /// The layer that is wanted now.
    pub fn wanted(&self) -> Option<Ingredient> {
        self.orders.first().map(|order| order.recipe[order.laid])
    }

    pub(super) fn multiplier(&self) -> u32 {
        1 + (self.combo / 8).min(3)
    }

    fn fill_queue(&mut self, rng: &mut Rng) {
        while self.orders.len() < 3 {
            let (_, _, most, allowance) = self.rush();
            let fillings = (0..rng.range(most - 1..=most)).filter_map(|_| rng.pick(&Ingredient::FILLINGS).copied());
            let recipe: Vec<_> = [Ingredient::Bread].into_iter().chain(fillings).chain([Ingredient::Bread]).collect();
            // Customers allow for the queue ahead of them.
            let layers = recipe.len() + self.orders.iter().map(|order| order.recipe.len()).sum::<usize>();
            let patience = 4 + layers as u32 * allowance / 10;
            let customer = self.orders.last().map_or(0, |last| last.customer + rng.range(1..3_u32) as usize);
            let customer = customer % CUSTOMERS.len();
            self.orders.push(Order { recipe, laid: 0, patience, full_patience: patience, customer });
        }
    }
}

pub(super) fn open(mut shift: ResMut<Shift>, mut rng: ResMut<Rng>, mut commands: Commands) {
    *shift = Shift::default();
    shift.fill_queue(&mut rng);
    commands.send(News::Beat);
}

pub(super) fn keep_time(
    mut shift: ResMut<Shift>,
    mut rng: ResMut<Rng>,
    mut states: ResMut<GameStates>,
    mut commands: Commands,
) {
    shift.tick += 1;
    if shift.tick < shift.beat_length() {
        return;
    }
    (shift.beat, shift.tick) = (shift.beat + 1, 0);
    commands.send(News::Beat);
    if let Some(closed_at) = shift.closed_at {
        // A bar's rest, so that a last press does not land in the dialogue.
        if shift.beat == closed_at + 4 {
            states.push("results");
        }
    } else if shift.beat > COUNT_IN {
        // Those behind are cross, but stay for their turn.
        for (place, order) in shift.orders.iter_mut().enumerate() {
            order.patience = (order.patience - 1).max(if place == 0 { 0 } else { order.recipe.len() as u32 + 2 });
        }
        if shift.orders[0].patience == 0 {
            shift.orders.remove(0);
            (shift.walkouts, shift.combo) = (shift.walkouts + 1, 0);
            shift.fill_queue(&mut rng);
            commands.send(News::WalkedOut);
        }
        if shift.walkouts == MOST_WALKOUTS || shift.beat == LAST_BEAT {
            shift.closed_at = Some(shift.beat);
            shift.orders.clear();
        }
    }
}

/// A click is reported when the button comes up, which is too late for a rhythm, so this looks for it going down.
fn chosen(input: Input, widgets: &Widgets) -> Option<Ingredient> {
    let under_pointer = input.pressed(ui::CLICK).then(|| widgets.hovered(0)).flatten();
    Ingredient::ALL.into_iter().find(|ingredient| {
        input.pressed(ingredient.name())
            || (under_pointer.is_some() && under_pointer == widgets.find(ingredient.name()))
    })
}

pub(super) fn cook(
    (input, widgets): (Input, Widgets),
    mut shift: ResMut<Shift>,
    mut rng: ResMut<Rng>,
    mut commands: Commands,
) {
    let (Some(ingredient), Some(wanted)) = (chosen(input, &widgets), shift.wanted()) else { return };
    let (tick, length) = (shift.tick as i32, shift.beat_length() as i32);
    let (beat, late) = if 2 * tick < length { (shift.beat, tick) } else { (shift.beat + 1, tick - length) };
    if beat < COUNT_IN {
        return;
    }
    let is_too_fast = std::mem::replace(&mut shift.used_beat, beat) == beat;
    if is_too_fast || ingredient != wanted {
        shift.combo = 0;
        commands.send(if is_too_fast { News::TooFast(ingredient) } else { News::Wrong(ingredient) });
        return;
    }

    let (grade, points) = match late.abs() {
        miss if miss <= PERFECT => (Grade::Perfect, 20),
        miss if miss <= GOOD => (Grade::Good, 10),
        _ => (Grade::Sloppy, 2),
    };
    shift.combo = if grade == Grade::Sloppy { 0 } else { shift.combo + 1 };
    shift.best_combo = shift.best_combo.max(shift.combo);
    shift.score += points * shift.multiplier();

    let order = &mut shift.orders[0];
    commands.send(News::Laid { ingredient, height: order.laid, late, grade });
    order.laid += 1;
    if order.laid == order.recipe.len() {
        let tip = 100 * order.patience / order.full_patience;
        (shift.score, shift.served) = (shift.score + tip, shift.served + 1);
        shift.orders.remove(0);
        shift.fill_queue(&mut rng);
        commands.send(News::Served { tip });
    }
}
