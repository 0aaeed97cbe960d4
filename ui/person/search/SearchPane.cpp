#include "ui/person/search/SearchPane.h"

#include "ui/charts/FigureView.h"
#include "ui/person/search/FrontView.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/person/search/SearchForm.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"

#include <QScrollArea>

namespace icr::ui {

SearchPane::SearchPane(PersonSession& session, Playback& playback)
    : m_session(session), m_playback(playback), m_convergence(new FigureView(session.services()))
{
    m_convergence->setObjectName("convergence");
    QScrollArea* form = scrolling(new SearchForm(session.services().document));
    form->setObjectName("searchSettings");
    form->setFixedWidth(236);
    hbox(this, {form, {new FrontView(session, playback, "replay"), 5}, {m_convergence, 3}},
         {.margins = {2, 4, 6, 4}});
    m_convergence->setMinimumWidth(150);
    connect(&playback, &Playback::moved, this, &Pane::invalidate);
    const Theme* theme = &session.services().theme;
    connect(theme, &Theme::changed, form,
            [form, theme] { form->setFixedWidth(qRound(236 * theme->look().scale)); });
}

void SearchPane::refresh()
{
    if (const SearchProgress* generation = m_playback.generation()) {
        m_convergence->setFigure(convergenceFigure(*m_session.person(), m_session.method(),
                                                   m_session.run(), *generation));
    } else {
        m_convergence->setPlaceholder({});
    }
}

} // namespace icr::ui
