#include "ui/study/Invitation.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

QWidget* makeInvitation(const std::function<void()>& rerunPublished)
{
    QFrame* frame = card();
    auto* text = new QWidget;
    text->setMaximumWidth(560);
    auto* rerun = new QPushButton(QObject::tr("Rerun the published study"));
    rerun->setObjectName("rerunPublished");
    rerun->setToolTip(tip(QObject::tr("The full protocol on the five published models, with the "
                                      "published figures beside ours. It takes a minute or two.")));
    QObject::connect(rerun, &QPushButton::clicked, rerun, rerunPublished);
    vbox(text,
         {Stretch{2},
          paragraph(QObject::tr("Does the advice help, or only fool the classifier?"),
                    TextStyle::Title),
          paragraph(QObject::tr(
                        "A study draws people whom the classifier rejects, advises them "
                        "with each method, and lets them act. It then counts who really improved, "
                        "who was accepted, whether refitted classifiers agree, and what it cost."),
                    TextStyle::Lead),
          paragraph(QObject::tr("Choose a preset or your own settings, and press Run study. The "
                                "charts fill in as it works."),
                    TextStyle::Muted),
          {rerun, 0, Qt::AlignLeft},
          Stretch{3}},
         {.spacing = 12});
    hbox(frame, {text});
    return frame;
}

} // namespace icr::ui
