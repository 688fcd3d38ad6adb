// A small battle, and where its controls are in a window of 1280 by 720.

import { readFileSync } from "node:fs";

/** Bo never stops the battle to defend. */
export const DUEL = readFileSync(new URL("../../tests/duel.ron", import.meta.url), "utf8").replace("hp: 20", "hp: 20, reaction: Never");

/** Returns the middle of a square of the duel's map. */
export function square(x, y) {
  return [624 + 72 * (x - 5), 335 + 72 * (y - 1)];
}

export const HARD = [1065, 155];
export const A_FRIEND = [1134, 155];
export const START = [970, 682];
export const END = [1230, 686];
export const NEW_BATTLE = [196, 254];
/** This takes the place of New battle once there is a battle to continue. */
export const CONTINUE = NEW_BATTLE;

/** Starts the duel. `press` is the tab's method that presses a button. */
export async function startDuel(tab, press = "click", opponent = A_FRIEND) {
  await tab.drop("duel.ron", DUEL);
  await tab.title("choose a battle");
  await tab[press](opponent);
  await tab[press](START);
  await tab.title("Duel, round 1: Ada to decide");
}

/** Returns the orders in the duel's autosave. */
export async function savedOrders(tab) {
  const path = (await tab.paths()).find((path) => path.startsWith("/saves/autosave"));
  if (!path) return [];
  const { history } = JSON.parse((await tab.read(path)).split("\n")[1]);
  return history.steps.map((step) => step.order);
}
