"""The four source studies: what each reports, and the nearest experiment that Assay can run."""

from dataclasses import dataclass, replace

from assay.evaluation.experiment import Experiment
from assay.features.presets import BEAN_PAPER_EIGHT


@dataclass(frozen=True)
class Claim:
    """One accuracy in a study."""

    label: str
    published: float | None
    """None for a row that Assay adds for comparison."""
    protocol: Experiment
    """The study's method, as far as its text gives it."""
    remark: str = ""
    slow: bool = False
    one_split: bool = False
    """Too slow to fit ten times, so Assay's rules keep the study's single split."""
    on_training: bool = False
    """The published figure is for the rows that the model learned from."""
    row_number: str | None = None
    """A column that Assay ignores and `protocol` takes as a feature."""

    @property
    def under_rules(self) -> Experiment:
        holdout = self.protocol.holdout if self.one_split else None
        return replace(self.protocol, copies="auto", holdout=holdout)


@dataclass(frozen=True)
class Study:
    title: str
    source: str
    sample: str
    """The catalogue key of its table, which is never a simulated one."""
    protocol: str
    rules: str
    claims: tuple[Claim, ...]


def _salt() -> Study:
    paper = Experiment(scale="minmax", copies="apart")
    knn = paper.with_model("knn", {"k": 5, "weights": "distance"})
    return Study(
        "Salt",
        "Rochman et al. 2024, doi 10.18280/mmep.110417",
        "real-salt",
        "Seven measurements, min-max scaled, with rows dealt into 10 folds at random. "
        "The paper reports 349 records; the public file has 350.",
        "The same, but copies of a row stay in one fold. Only 148 of the 350 rows are distinct.",
        (
            Claim("kNN, k = 5, distance weights", 0.917, knn),
            Claim(
                "The same, unscaled, with the row number",
                0.917,
                replace(knn, scale="none"),
                "Rows are stored in runs of one grade, so their number gives the grade away. "
                "The paper does not say that it used this column.",
                row_number="Data",
            ),
            Claim("SVM, RBF, C = 1, 20 folds", 0.717, replace(paper.with_model("svm"), folds=20)),
            Claim("Naive Bayes, Gaussian", 0.557, paper.with_model("bayes")),
            Claim(
                "Random forest",
                0.877,
                paper.with_model("forest"),
                "Published in another paper, doi 10.1088/1742-6596/2406/1/012021.",
            ),
        ),
    )


def _beans() -> Study:
    unscaled = Experiment(features=BEAN_PAPER_EIGHT, scale="none", holdout=0.2, copies="apart")
    scaled = replace(unscaled, scale="standard")

    def svm(label: str, published: float, **parameters: object) -> Claim:
        protocol = unscaled.with_model("svm", parameters)
        return Claim(f"SVM, {label}, unscaled", published, protocol, slow=True, one_split=True)

    def tree(depth: int, leaves: int, published: float) -> Claim:
        protocol = unscaled.with_model("cart", {"max_depth": depth, "max_leaves": leaves})
        return Claim(f"Tree, depth {depth}, {leaves} leaves", published, protocol)

    network = scaled.with_model("network", {"optimiser": "rmsprop", "epochs": 24})
    return Study(
        "Beans",
        "Słowiński 2021, CEUR-WS vol. 2951, paper 3",
        "real-beans",
        "The paper's eight features and one 80/20 split. Ours is another random split than "
        "the paper's, which alone moves a score by about a point.",
        "10 folds, so that every bean is scored, with the 68 repeated rows beside their copies. "
        "The three slow SVMs keep one split.",
        (
            Claim(
                "Naive Bayes, multinomial, unscaled",
                0.6430,
                unscaled.with_model("bayes", {"kind": "multinomial"}),
            ),
            tree(5, 16, 0.8835),
            tree(10, 30, 0.9159),
            Claim(
                "Network 17-12-3, RMSprop, 24 epochs",
                0.9258,
                network.with_parameters(layers="17-12-3", batch_size=32),
                "The batch size and learning rate are Assay's choice.",
            ),
            Claim(
                "Larger network with dropout",
                0.9277,
                network.with_parameters(layers="64-32", dropout=0.1),
                "The paper's text gives no sizes: ours is 64-32, with a dropout of 0.1.",
            ),
            Claim(
                "SVM, RBF, C = 10, standardised",
                None,
                scaled.with_model("svm", {"C": 10}),
                "Not in the paper. With scaled features a small C is enough, and fits far sooner.",
            ),
            Claim(
                "Random forest, 150 trees",
                0.9361,
                unscaled.with_model("forest", {"trees": 150}),
                slow=True,
            ),
            Claim(
                "Hard vote: SVM, tree and forest",
                0.9280,
                scaled.with_model("vote", {"members": "svm,cart,forest", "voting": "hard"}),
                "Our voters have Assay's default settings, not those of the paper's other rows.",
                slow=True,
            ),
            svm("linear, C = 1e5", 0.9155, kernel="linear", C=1e5),
            svm("cubic, C = 1e5", 0.9126, kernel="poly", C=1e5),
            svm("RBF, C = 1e7", 0.9218, C=1e7),
        ),
    )


def _wine() -> Study:
    tutorial = Experiment(features=("chlorides", "total sulfur dioxide"), copies="apart")
    return Study(
        "Wine",
        "The Algobeans tutorial on k-nearest neighbours",
        "real-wine",
        "Colour from chlorides and sulfur dioxide. The tutorial gives no protocol, so ours is "
        "a guess: total sulfur dioxide, standardised, and 10 folds dealt at random.",
        "The same, but the 1,179 repeated rows stay in one fold with their copies.",
        tuple(
            Claim(f"kNN, k = {k}", published, tutorial.with_parameters(k=k))
            for k, published in {3: 0.982, 17: 0.986, 50: 0.978}.items()
        ),
    )


def _students() -> Study:
    return Study(
        "Students",
        "Suherman, Kurnaedi, Lusa and Darmawan 2020, bit-Tech 2(3)",
        "students",
        "The paper's rows are not public. Ours are reconstructed to meet all of its counts, so "
        "they show what those counts allow, and not what the real rows would give.",
        "10 folds, with the swarm's search inside each. Equal rows are different students, "
        "so they split freely.",
        (
            Claim(
                "C4.5, unpruned, on its own training rows",
                0.9315,
                Experiment("c45", {"pruning": "none"}),
                "The published figure is worked out from the leaves of the paper's printed tree.",
                on_training=True,
            ),
            Claim(
                "C4.5 with a particle swarm, on a tenth of the rows",
                0.9713,
                Experiment("c45-pso", holdout=0.1),
                "The published figure comes from a confusion matrix of 174 rows.",
            ),
        ),
    )


def as_printed(published: float | None) -> str:
    """A published accuracy with all of its digits."""
    return "-" if published is None else f"{published * 100:g}%"


STUDIES = {"salt": _salt(), "beans": _beans(), "wine": _wine(), "students": _students()}
