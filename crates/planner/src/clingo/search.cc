// One search in a program that no longer changes. `clingo_control_solve` first reopens the program
// for further rules and preprocesses every atom again, which takes a third of a small search.

#include <clingo/clingocontrol.hh>

namespace {

// No exception may reach Rust.
template <class Work> bool guarded(Work work) {
    try {
        work();
        return true;
    } catch (std::exception const &error) {
        clingo_set_error(clingo_error_runtime, error.what());
    } catch (...) {
        clingo_set_error(clingo_error_unknown, "clingo failed");
    }
    return false;
}

} // namespace

// Hands the ground program and the configuration to the solver.
extern "C" bool fraglog_prepare(clingo_control_t *raw) {
    return guarded([&] { static_cast<Gringo::ClingoControl *>(raw)->prepare({nullptr, 0}); });
}

// Needs `fraglog_prepare` first. Calls `on_model` with the last model, if there is any.
extern "C" bool fraglog_search(clingo_control_t *raw, clingo_literal_t const *assumptions, size_t count,
                               void (*on_model)(clingo_model_t const *, void *), void *data, bool *exhausted) {
    return guarded([&] {
        auto &control = *static_cast<Gringo::ClingoControl *>(raw);
        auto &facade = *control.clasp_;
        auto const &program = *static_cast<Clasp::Asp::LogicProgram *>(facade.program());
        Clasp::LitVec literals;
        literals.reserve(count);
        for (size_t i = 0; i != count; ++i) {
            auto literal = program.getLiteral(std::abs(assumptions[i]));
            literals.push_back(assumptions[i] < 0 ? ~literal : literal);
        }
        // Ending the last search drops its heuristic, and only this makes a new one.
        if (facade.solved() && facade.ctx.unfreeze()) {
            facade.ctx.startAddConstraints();
        }
        auto result = facade.solve(literals);
        *exhausted = result.exhausted();
        if (result.sat()) {
            Gringo::ClingoModel model(control, facade.summary().model());
            on_model(&model, data);
        }
    });
}
