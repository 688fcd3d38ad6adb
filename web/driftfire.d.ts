// The types of the module that `web/build` generates from the game's Rust.
declare module "*/driftfire.js" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function play(): void;
  export function reportPanicsToPage(): void;
  export function runJob(name: string, input: string): string;
}
