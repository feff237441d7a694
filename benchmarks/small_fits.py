"""`svmcore.SVC` on small data, where fixed costs count: python -m benchmarks.small_fits"""

from functools import partial

from sklearn import datasets, svm
from sklearn.preprocessing import scale

from benchmarks.fit import seconds
from svmcore import SVC

DATA = {
    "iris": partial(datasets.load_iris, return_X_y=True),
    "breast cancer": partial(datasets.load_breast_cancer, return_X_y=True),
    "digits": partial(datasets.load_digits, return_X_y=True),
    "30 classes of 10 rows": partial(datasets.make_blobs, 300, 5, centers=30, random_state=0),
}


def main():
    print("| Data | RBF, against scikit-learn | Linear, against scikit-learn |\n|---|--:|--:|")
    for name, load in DATA.items():
        X, y = load()
        cells = []
        for kernel in ("rbf", "linear"):
            fits = (partial(kind(kernel=kernel).fit, scale(X), y) for kind in (SVC, svm.SVC))
            ours, theirs = (seconds(fit, budget=10) for fit in fits)
            cells.append(f"{1000 * ours:.1f} ms, {theirs / ours:.2g}x")
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
