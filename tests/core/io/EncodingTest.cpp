#include "core/io/files/Encoding.h"
#include "tests/support/Checks.h"

#include <QStringEncoder>

using namespace icr;
using namespace icr::test;

class EncodingTest : public QObject {
    Q_OBJECT

private slots:
    void readsUtf16WithAMarkOrByName_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("Latin") << "a,b\n1,2\n";
        QTest::newRow("a last piece of one character") << "возраст,ы\n";
        QTest::newRow("one line") << "a -> b";
        QTest::newRow("long Cyrillic header") << "Продолжительностьзаболевания,исход\n1,2\n3,4\n";
        QTest::newRow("characters with a zero byte")
            << "一最开言一最开言血圧血糖値身長体重年齢,結果\n" + QString("120,1\n").repeated(12);
        QTest::newRow("beyond 16 bits") << "mood,y\n😀,1\n";
    }

    void readsUtf16WithAMarkOrByName()
    {
        QFETCH(QString, text);
        for (const auto order : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray marked =
                QStringEncoder(order, QStringEncoder::Flag::WriteBom).encode(text);
            QCOMPARE(must(decodeText(marked.toStdString())).text, text.toStdString());
            QCOMPARE(must(decodeText(marked.mid(2).toStdString(),
                                     QStringEncoder::nameForEncoding(order)))
                         .text,
                     text.toStdString());
        }
    }

    void takesAnyNameThatIcuKnows()
    {
        QCOMPARE(must(decodeText("\xE4\xC1", "koi8-r")).text, "Да");
        QCOMPARE(must(decodeText("\x93\xFA\x96\x7B", "Shift_JIS")).text, "日本");
        CHECK_CONTAINS(errorOf(decodeText("a", "klingon")), "\"klingon\" is no encoding");
    }

    void stopsWhereTheDetectedEncodingCannotBeRight()
    {
        // Kraków, Łódź and Gdańsk in windows-1250, and Seoul, Busan and Daegu in EUC-KR.
        for (const char* rows : {"Krak\xF3w,1\n\xA3\xF3\x64\x9F,0\nGda\xF1sk,1\n",
                                 "\xBC\xAD\xBF\xEF,1\n\xBA\xCE\xBB\xEA,0\n\xB4\xEB\xB1\xB8,1\n"}) {
            CHECK_CONTAINS(errorOf(decodeText(QByteArray(rows).repeated(100).toStdString())),
                           "--encoding");
        }
    }

    void aStrayZeroDoesNotMakeUtf16()
    {
        std::string text = QString("1,22\n").repeated(20).toStdString();
        text[52] = '\0';
        CHECK_CONTAINS(errorOf(decodeText(text)), "line 11 has the control character 0x00");
    }

    void namesTheLineOfACharacterThatIsCutOff()
    {
        CHECK_CONTAINS(errorOf(decodeText("ä\nö\n\xC3", "UTF-8")),
                       "line 3: a character is not valid UTF-8");
    }
};

ICR_TEST(EncodingTest)
#include "EncodingTest.moc"
