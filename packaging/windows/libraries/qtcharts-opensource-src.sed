# Qt 6 has no namespace of its own for charts.
/^#define QT_CHARTS_NAMESPACE /d
s/(QT_CHARTS_NAMESPACE|QtCharts):://g

s|<QtCharts/QChartGlobal>|<QtCharts/qchartglobal.h>|
s|^#include <QtCore/QtGlobal>|#include <QtCore/QObject>|
/#include.*(glwidget_p\.h|ModelMapper>)/d

# QVector is QList.
/^ +void replace\(QList<QPointF> points\);/d
/^void QXYSeries::replace\(QList<QPointF> points\)/,/^\}/d

# Qt 6 declares these itself.
/^Q_DECLARE_METATYPE\((QVector<.*>|qreal)\)/d
