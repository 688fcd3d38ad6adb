//! Every RON example in the docs works.

use std::path::Path;

use crate::program::Folder;

#[test]
fn every_level_in_the_docs_loads_and_every_order_list_plays_on_the_level_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let folder = Folder::new();
        for example in text
            .split("```ron")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
        {
            let is_orders = example.trim_start().starts_with('[');
            folder.write(if is_orders { "orders.ron" } else { "level.ron" }, example);
            let reply = folder.call(if is_orders {
                "run level.ron --orders orders.ron"
            } else {
                "check level.ron"
            });
            assert_eq!(reply.status, Some(0), "{}: {}", page.display(), reply.err);
            examples += 1;
        }
    }
    assert!(examples >= 2, "the docs show a level and a list of orders");
}
