#include "core/fit/Matrix.h"
#include "core/base/Random.h"
#include "tests/support/Checks.h"

using namespace icr;

class MatrixTest : public QObject {
    Q_OBJECT

    static Matrix randomMatrix(std::size_t rows, std::size_t columns)
    {
        Random random(Seed{rows + columns});
        Matrix matrix(rows, columns);
        std::generate_n(matrix.data(), rows * columns, [&] { return random.uniform() - 0.5; });
        return matrix;
    }

private slots:
    void sumsOfProductsAreThoseOfPlainLoops()
    {
        for (const std::size_t rows : {1U, 7U, 512U, 1031U}) {
            for (const std::size_t columns : {1U, 4U, 7U}) {
                const Matrix a = randomMatrix(rows, columns);
                const Matrix b = randomMatrix(rows, 10);
                const Matrix cross = crossProduct(a, b);
                const Matrix weighed = gram(a, {b.data(), rows});
                for (std::size_t at = 0; at < columns * b.columns(); ++at) {
                    const std::size_t i = at % columns;
                    const std::size_t j = at / columns;
                    std::array<double, 2> sums{};
                    for (std::size_t row = 0; row < rows; ++row) {
                        sums[0] += a(row, i) * b(row, j);
                        sums[1] += a(row, i) * b(row, 0) * a(row, j % columns);
                    }
                    CHECK_NEAR(cross(i, j), sums[0], 1e-11);
                    CHECK_NEAR(weighed(i, j % columns), sums[1], 1e-11);
                }
            }
        }
    }

    void aLargeMatrixOfAnySizeIsInvertedAndDrawnFrom()
    {
        for (const std::size_t size : {128U, 131U, 146U}) {
            const Matrix square = gram(randomMatrix(400, size));
            const Matrix identity = product(square, inverse(square));
            // The columns of a root of the covariance are orthonormal under the precision.
            const Matrix root = correlate(square, identity);
            const Matrix again = crossProduct(root, product(square, root));
            for (std::size_t at = 0; at < size * size; ++at) {
                CHECK_NEAR(identity(at % size, at / size), at % size == at / size ? 1 : 0, 1e-9);
                CHECK_NEAR(again(at % size, at / size), at % size == at / size ? 1 : 0, 1e-9);
            }
        }
    }

    void aLargeSystemIsSolvedEvenIfItIsSingular()
    {
        for (const std::size_t rows : {400U, 100U}) {
            const Matrix square = gram(randomMatrix(rows, 150));
            const Matrix wanted = product(square, randomMatrix(150, 1));
            const Matrix reached = product(square, solve(square, wanted));
            for (std::size_t at = 0; at < 150; ++at) {
                CHECK_NEAR(reached(at, 0), wanted(at, 0), 1e-7);
            }
        }
    }
};

ICR_TEST(MatrixTest)
#include "MatrixTest.moc"
