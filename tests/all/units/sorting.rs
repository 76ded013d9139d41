use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use wartable::sorting::OrderBy;

#[test]
fn the_order_is_that_of_the_standard_stable_sort() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for length in (0..60).chain([5000]) {
        let mut ours: Vec<(u8, usize)> = (0..length).map(|place| (random.random_range(0..9), place)).collect();
        let mut standard = ours.clone();
        ours.order_by_key(|item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
