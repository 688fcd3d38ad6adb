//! The parts of an order's preview that may be slow, as background jobs.

use serde::{Deserialize, Serialize};

use super::chain::ChainPreview;
use super::summary::Summary;
use crate::battle::{Order, Plan, View, checks, preview};
use crate::jobs::Job;
use crate::level::Body;
use crate::rules::odds::Odds;

#[derive(Serialize, Deserialize)]
pub struct PreviewedOrder {
    pub view: View,
    /// The order must be legal.
    pub order: Order,
    /// The bodies that the roll is made against, with the chief one first.
    pub victims: Vec<Body>,
}

impl PreviewedOrder {
    fn plan(&self) -> Plan {
        checks::check(&self.view, self.order).expect("only a legal order is previewed")
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindChain(pub PreviewedOrder);

impl Job for FindChain {
    type Output = (ChainPreview, Summary);

    fn run(self) -> Self::Output {
        let (view, plan) = (&self.0.view, &self.0.plan());
        let consequences = preview::consequences(view, plan);
        let chain = ChainPreview::new(view, plan, &consequences, &self.0.victims);
        let outlook = preview::outlook(view, plan, &consequences);
        let forecast = preview::forecast(view, plan);
        let summary = Summary::new(view, plan, forecast.as_ref(), &chain, &outlook).with_rules(
            view,
            plan,
            &consequences,
        );
        (chain, summary)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindOdds(pub PreviewedOrder);

impl Job for FindOdds {
    type Output = Vec<(Body, Odds)>;

    fn run(self) -> Self::Output {
        preview::odds_for_each(&self.0.view, &self.0.plan(), &self.0.victims)
    }
}
