"""One module per model, named after it. `build` imports its estimator, to keep start-up quick."""
