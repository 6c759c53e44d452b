"""What fewer features cost: sets chosen in each fold, scored and tabulated."""
