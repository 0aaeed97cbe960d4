#include "tests/ui/support/PersonWindow.h"
#include "ui/model/ModelCanvas.h"
#include "ui/person/features/ValueTrack.h"

#include <QAbstractButton>
#include <QApplication>
#include <QTabWidget>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

/// A user who acts at random, and never waits for a job.
class Monkey {
public:
    explicit Monkey(PersonWindow& app) : m_app(app), m_canvas(app.find<ModelCanvas>()) {}

    void act()
    {
        if (m_random.chance(0.08)) {
            m_app.window.showPage(pick(
                std::vector{Page::Model, Page::Model, Page::Person, Page::Person, Page::Data}));
        }
        if (m_random.chance(0.15)) {
            undoOrRedo();
        } else if (m_app.window.page() == Page::Model) {
            editModel();
        } else {
            explore();
        }
        QCoreApplication::processEvents();
        for (QWidget* open :
             {QApplication::activePopupWidget(), QApplication::activeModalWidget()}) {
            if (open != nullptr) {
                open->close();
            }
        }
    }

private:
    template <class List>
    typename List::value_type pick(const List& items)
    {
        return items[static_cast<typename List::size_type>(
            m_random.below(static_cast<std::size_t>(items.size())))];
    }

    /// Null if there is none to use.
    template <class Widget>
    Widget* anyVisible()
    {
        QList<Widget*> widgets = m_app.window.findChildren<Widget*>();
        widgets.removeIf(
            [](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.isEmpty() ? nullptr : pick(widgets);
    }

    QPoint anywhereIn(const QWidget& widget)
    {
        return {qRound(m_random.uniform() * (widget.width() - 1)),
                qRound(m_random.uniform() * (widget.height() - 1))};
    }

    QPoint anyVariable()
    {
        return m_canvas.positions().empty()
                   ? anywhereIn(m_canvas)
                   : m_canvas.rectOf(pick(m_canvas.sketch().nodes()).id).center().toPoint();
    }

    void undoOrRedo()
    {
        QUndoStack& stack = m_app.document.undoStack();
        const bool undo = m_random.chance(0.7);
        for (std::size_t count = m_random.below(3) + 1; count > 0; --count) {
            undo ? stack.undo() : stack.redo();
        }
    }

    void editModel()
    {
        const std::size_t count = m_app.document.project().variables.size();
        switch (m_random.below(6)) {
        case 0:
            if (count < 7) {
                QTest::mouseDClick(&m_canvas, Qt::LeftButton, {}, anywhereIn(m_canvas));
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Enter);
            }
            return;
        case 1:
            return drag(m_canvas, anyVariable(), anyVariable());
        case 2:
            return drag(m_canvas, anyVariable(), anywhereIn(m_canvas));
        case 3:
            QTest::mouseClick(&m_canvas, Qt::LeftButton, {}, anyVariable());
            return QTest::keyClick(
                &m_canvas,
                pick(std::vector{count > 4 ? Qt::Key_Delete : Qt::Key_Left, Qt::Key_L, Qt::Key_O}));
        case 4:
            return m_app.document.edit("equation", [&](Project& project) {
                project.variables[m_random.below(count)].definition.equation = pick(
                    std::vector{"bernoulli(0.4)", "bernoulli(sigmoid(x1))", "x1 + normal(0, 1)",
                                "poisson(3)", "bernoulli(0.7)", "normal(0,"});
            });
        default:
            return showAnyTab();
        }
    }

    void explore()
    {
        switch (m_random.below(4)) {
        case 0:
            return showAnyTab();
        case 1:
            if (auto* track = anyVisible<ValueTrack>()) {
                drag(*track, anywhereIn(*track), anywhereIn(*track));
            }
            return;
        case 2:
            return m_app.document.edit("target", [&](Project& project) {
                project.target = 0.5 + 0.499 * m_random.uniform();
            });
        default:
            const QString name =
                pick(QStringList{"run", "run", "cancel", "cancel", "next", "ce", "cr-ind",
                                 "icr-ind", "icr-sub", "lock", "play", "step"});
            if (auto* button = m_app.workspace.findChild<QAbstractButton*>(name);
                button != nullptr && button->isVisible()) {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
    }

    void showAnyTab()
    {
        if (auto* tabs = anyVisible<QTabWidget>()) {
            tabs->setCurrentIndex(
                static_cast<int>(m_random.below(static_cast<std::size_t>(tabs->count()))));
        }
    }

    PersonWindow& m_app;
    ModelCanvas& m_canvas;
    Random m_random{Seed{2023}};
};

} // namespace

class RandomActionsTest : public QObject {
    Q_OBJECT

private slots:
    void survivesAndUndoesToTheStart()
    {
        PersonWindow app("3var-noncausal");
        const Project original = app.document.project();
        const Action plan = app.shown().plan().action;
        const std::size_t row = app.session.person()->row.value();
        int edits = 0;
        connect(&app.document, &Document::changed, this, [&] { ++edits; });
        Monkey monkey(app);
        for (int action = 0; action < 2000; ++action) {
            monkey.act();
        }
        app.document.disconnect(this);
        QVERIFY(edits > 500);

        app.window.showPage(Page::Person);
        app.document.undoStack().setIndex(0);
        app.session.chooseRow(row);
        app.settle();
        QVERIFY(app.document.project() == original);
        QCOMPARE(app.shown().plan().action, plan);
    }
};

ICR_TEST(RandomActionsTest)
#include "RandomActionsTest.moc"
