//! Records go by each entry's time, wherever its line stands.

use proptest::prelude::*;

use super::*;

fn entries() -> Vec<Entry> {
    let games = (1..=10).map(|id| Entry::Game(record(id, Some(id), RANDOM)));
    let again = GameRecord { at: at(30), ms: 1, ..record(3, None, RANDOM) };
    let others = [
        Entry::Deleted { id: 10, at: at(20) },
        Entry::Deleted { id: 9, at: at(21) },
        Entry::Restored { id: 9, at: at(22) },
        Entry::Game(again),
    ];
    games.chain(others).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(50))]

    #[test]
    fn any_order_and_any_repeats_give_the_same_records(joined in Just([entries(), entries()].concat()).prop_shuffle()) {
        let records = Records::new(joined);
        prop_assert_eq!(&stats(&records).times, &Vec::from_iter((1..=9).map(|id| Some(1000 * id))));
        prop_assert_eq!(stats(&records).average(5), Some(Average::Ms(7000)));
    }
}
