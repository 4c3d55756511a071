#include "ui/table/FilterChips.h"

#include "ui/look/Labels.h"
#include "ui/look/Text.h"
#include "ui/work/ViewState.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace rafter {

QWidget* filterChips(ViewState* state) {
    auto* chips = new QWidget;
    auto* layout = new QHBoxLayout(chips);
    layout->setContentsMargins(0, 2, 8, 2);
    const auto add = [=](const char* name, auto Filter::* part, auto describe) {
        auto* chip = new QPushButton;
        chip->setObjectName(name);
        chip->setFocusPolicy(Qt::TabFocus);
        setTone(chip, "chip");
        layout->addWidget(chip);
        chip->hide();
        QObject::connect(chip, &QPushButton::clicked, state, [=] {
            auto filter = state->choices().filter;
            filter.*part = {};
            state->setFilter(filter);
        });
        QObject::connect(state, &ViewState::queryChanged, chip, [=] {
            const auto& value = state->choices().filter.*part;
            const bool isSet = value != Filter().*part;
            if (isSet) {
                const auto [text, tip] = describe(value);
                chip->setText(text + "  ×");
                chip->setToolTip(plainTooltip(tip));
            }
            chip->setVisible(isSet);
        });
    };
    using Texts = std::pair<QString, QString>;
    add("rankChip", &Filter::rank,
        [](auto rank) { return Texts(QString("Rank %1").arg(*rank), "Show all ranks"); });
    add("stretchChip", &Filter::window, [](auto window) {
        return Texts("Stretch of " + quantityText(window->durationNs(), Unit::Nanoseconds),
                     "Show the whole run");
    });
    add("hiddenChip", &Filter::excludeRegex, [](const std::string& regex) {
        return Texts("Some hidden", "Show these again: " + toQString(regex));
    });
    return chips;
}

} // namespace rafter
