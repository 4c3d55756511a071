#include "ui/window/LoadIndicator.h"

#include "ui/look/Labels.h"
#include "ui/work/RunLoader.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace rafter {

QWidget* loadIndicator(RunLoader* loader) {
    constexpr int steps = 1000;
    // Most files are read sooner than this, and the indicator would only flicker.
    constexpr int tickMs = 120;
    auto* frame = new QFrame;
    setTone(frame, "info");
    auto* text = new ElidedLabel;
    auto* bar = new QProgressBar;
    bar->setRange(0, steps);
    bar->setTextVisible(false);
    bar->setFixedHeight(6);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancelLoad");
    auto* layout = new QHBoxLayout(frame);
    layout->setContentsMargins(12, 6, 10, 6);
    layout->setSpacing(14);
    layout->addWidget(text);
    layout->addWidget(bar, 1);
    layout->addWidget(cancel);

    auto* timer = new QTimer(frame);
    QObject::connect(timer, &QTimer::timeout, frame, [=] {
        text->setText("Reading " + loader->loadingLabel() + "…");
        bar->setValue(qRound(loader->progress() * steps));
        frame->show();
    });
    const auto follow = [=] {
        if (loader->isLoading()) {
            timer->start(tickMs);
        } else {
            timer->stop();
            frame->hide();
        }
    };
    QObject::connect(loader, &RunLoader::loadingChanged, frame, follow);
    QObject::connect(cancel, &QPushButton::clicked, loader, &RunLoader::cancel);
    frame->hide();
    follow();
    return frame;
}

} // namespace rafter
