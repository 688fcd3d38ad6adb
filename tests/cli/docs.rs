//! Every RON example in the docs works.

use std::path::Path;

use crate::program::Folder;

#[test]
fn every_level_and_pack_in_the_docs_loads_and_every_order_list_plays_on_the_level_above_it() {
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
            let (file, command) = match example.trim_start() {
                text if text.starts_with('[') => {
                    ("orders.ron", "run level.ron --orders orders.ron")
                }
                text if text.starts_with("Pack") => ("pack.ron", "check reference --with pack.ron"),
                text if text.starts_with("Squad") || text.starts_with("Voyage") => {
                    ("other.ron", "check other.ron")
                }
                _ => ("level.ron", "check level.ron"),
            };
            folder.write(file, example);
            let reply = folder.call(command);
            assert_eq!(reply.status, Some(0), "{}: {}", page.display(), reply.err);
            examples += 1;
        }
    }
    assert!(examples >= 2, "the docs show a level and a list of orders");
}
