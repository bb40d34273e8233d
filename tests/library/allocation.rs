use duskcast::content::Content;
use duskcast::grid::Facing;
use duskcast::sight::View;

#[test]
fn casting_again_allocates_nothing() {
    let content = Content::built_in();
    let map = content.map("world").unwrap();
    let masks = content.masks().unwrap();
    let mut view = View::new();
    let first = allocation_counter::measure(|| {
        view.cast(map.solid(), map.start().unwrap(), &masks[Facing::Up])
    });
    assert!(first.count_total > 0, "the counter works");
    let later = allocation_counter::measure(|| {
        for (eye, facing) in map.size().cells().zip(Facing::ALL.into_iter().cycle()) {
            view.cast(map.solid(), eye, &masks[facing]);
        }
    });
    assert_eq!(later.count_total, 0);
}
