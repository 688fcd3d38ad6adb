fn main() -> std::process::ExitCode {
    driftfire::main()
}
