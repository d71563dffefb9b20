# Model-labelled. Each pair under `wrong` makes a wrong draft: [this, becomes this].
- id: ubl-credit-note
  right: |
    ```xml
    <CreditNote xmlns:cac="a" xmlns:cbc="b"><cbc:DocumentCurrencyCode>EUR</cbc:DocumentCurrencyCode><cbc:Note>Rückgabe</cbc:Note>
    <cac:TaxTotal><cbc:TaxAmount currencyID="EUR">9.50</cbc:TaxAmount></cac:TaxTotal>
    <cac:LegalMonetaryTotal><cbc:LineExtensionAmount currencyID="EUR">50.00</cbc:LineExtensionAmount><cbc:PayableAmount currencyID="EUR">59.50</cbc:PayableAmount></cac:LegalMonetaryTotal>
    <cac:CreditNoteLine><cbc:CreditedQuantity>2</cbc:CreditedQuantity><cbc:LineExtensionAmount currencyID="EUR">50.00</cbc:LineExtensionAmount><cac:Price><cbc:PriceAmount currencyID="EUR">25.00</cbc:PriceAmount></cac:Price></cac:CreditNoteLine>
    </CreditNote>
    ```
  wrong:
  - ["59.50", "50.00"]
  - ["25.00", "20.00"]
  - ["</cac:Price>", ""]
  - ["59.50", "59,50"]
- id: ubl-lines-without-rates
  right: |
    <Invoice><DocumentCurrencyCode>USD</DocumentCurrencyCode>
    <TaxTotal><TaxAmount>8.00</TaxAmount><TaxSubtotal><TaxableAmount>100.00</TaxableAmount><TaxAmount>8.00</TaxAmount><TaxCategory><ID>S</ID><Percent>8</Percent></TaxCategory></TaxSubtotal></TaxTotal>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>108.00</TaxInclusiveAmount><PayableAmount>108.00</PayableAmount></LegalMonetaryTotal>
    <InvoiceLine><InvoicedQuantity>4</InvoicedQuantity><LineExtensionAmount>100.00</LineExtensionAmount><Price><PriceAmount>25</PriceAmount></Price></InvoiceLine></Invoice>
  wrong:
  - ["mount>8.00</TaxAmount><TaxSubtotal><TaxableAmount>100.00</TaxableAmount><TaxAmount>8.00</TaxAmount><TaxCategory><ID>S</ID><Percent>8</Percent></TaxCategory></TaxSubtotal></TaxTotal>\n<LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>108.00</TaxInclusiveAmount><PayableAmount>108.00<", "mount>9.00</TaxAmount><TaxSubtotal><TaxableAmount>100.00</TaxableAmount><TaxAmount>9.00</TaxAmount><TaxCategory><ID>S</ID><Percent>8</Percent></TaxCategory></TaxSubtotal></TaxTotal>\n<LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>109.00</TaxInclusiveAmount><PayableAmount>109.00<"]
  - ["<TaxableAmount>100.00", "<TaxableAmount>100.01"]
- id: factur-x-minimum
  right: |
    <rsm:CrossIndustryInvoice>
      <rsm:ExchangedDocumentContext><ram:GuidelineSpecifiedDocumentContextParameter>
        <ram:ID>urn:factur-x.eu:1p0:minimum</ram:ID>
      </ram:GuidelineSpecifiedDocumentContextParameter></rsm:ExchangedDocumentContext>
      <rsm:SupplyChainTradeTransaction>
        <ram:ApplicableHeaderTradeSettlement>
          <ram:InvoiceCurrencyCode>EUR</ram:InvoiceCurrencyCode>
          <ram:SpecifiedTradeSettlementHeaderMonetarySummation>
            <ram:TaxBasisTotalAmount>400.00</ram:TaxBasisTotalAmount>
            <ram:TaxTotalAmount currencyID="EUR">80.00</ram:TaxTotalAmount>
            <ram:GrandTotalAmount>480.00</ram:GrandTotalAmount>
            <ram:DuePayableAmount>480.00</ram:DuePayableAmount>
          </ram:SpecifiedTradeSettlementHeaderMonetarySummation>
        </ram:ApplicableHeaderTradeSettlement>
      </rsm:SupplyChainTradeTransaction>
    </rsm:CrossIndustryInvoice>
  wrong:
  - [">80.00", ">90.00"]
  - ["GrandTotalAmount>480", "GrandTotalAmount>490"]
  - ["PayableAmount>480", "PayableAmount>490"]
  - ["PayableAmount>480", "PayableAmount>380", unverified]
- id: factur-x-without-lines
  right: |
    <rsm:CrossIndustryInvoice>
      <rsm:ExchangedDocumentContext><ram:GuidelineSpecifiedDocumentContextParameter>
        <ram:ID>urn:factur-x.eu:1p0:basicwl</ram:ID>
      </ram:GuidelineSpecifiedDocumentContextParameter></rsm:ExchangedDocumentContext>
      <rsm:SupplyChainTradeTransaction>
        <ram:ApplicableHeaderTradeSettlement>
          <ram:InvoiceCurrencyCode>EUR</ram:InvoiceCurrencyCode>
          <ram:ApplicableTradeTax>
            <ram:CalculatedAmount>80.00</ram:CalculatedAmount><ram:BasisAmount>400.00</ram:BasisAmount>
            <ram:CategoryCode>S</ram:CategoryCode><ram:RateApplicablePercent>20</ram:RateApplicablePercent>
          </ram:ApplicableTradeTax>
          <ram:SpecifiedTradeAllowanceCharge>
            <ram:ChargeIndicator><udt:Indicator>false</udt:Indicator></ram:ChargeIndicator>
            <ram:ActualAmount>25.00</ram:ActualAmount>
          </ram:SpecifiedTradeAllowanceCharge>
          <ram:SpecifiedTradeSettlementHeaderMonetarySummation>
            <ram:LineTotalAmount>425.00</ram:LineTotalAmount>
            <ram:TaxBasisTotalAmount>400.00</ram:TaxBasisTotalAmount>
            <ram:TaxTotalAmount currencyID="EUR">80.00</ram:TaxTotalAmount>
            <ram:GrandTotalAmount>480.00</ram:GrandTotalAmount>
            <ram:DuePayableAmount>480.00</ram:DuePayableAmount>
          </ram:SpecifiedTradeSettlementHeaderMonetarySummation>
        </ram:ApplicableHeaderTradeSettlement>
      </rsm:SupplyChainTradeTransaction>
    </rsm:CrossIndustryInvoice>
  wrong: [["425.00", "452.00"], [">20<", ">19<"], ["PayableAmount>480", "PayableAmount>380"]]
- id: charge-on-a-gross-price
  right: |
    <rsm:CrossIndustryInvoice>
      <rsm:ExchangedDocumentContext><ram:GuidelineSpecifiedDocumentContextParameter>
        <ram:ID>urn:factur-x.eu:1p0:extended</ram:ID>
      </ram:GuidelineSpecifiedDocumentContextParameter></rsm:ExchangedDocumentContext>
      <rsm:SupplyChainTradeTransaction>
        <ram:IncludedSupplyChainTradeLineItem>
          <ram:SpecifiedLineTradeAgreement>
            <ram:GrossPriceProductTradePrice>
              <ram:ChargeAmount>95.00</ram:ChargeAmount>
              <ram:AppliedTradeAllowanceCharge>
                <ram:ChargeIndicator><udt:Indicator>true</udt:Indicator></ram:ChargeIndicator>
                <ram:ActualAmount>8.00</ram:ActualAmount>
              </ram:AppliedTradeAllowanceCharge>
              <ram:AppliedTradeAllowanceCharge>
                <ram:ChargeIndicator><udt:Indicator>false</udt:Indicator></ram:ChargeIndicator>
                <ram:ActualAmount>3.00</ram:ActualAmount>
              </ram:AppliedTradeAllowanceCharge>
            </ram:GrossPriceProductTradePrice>
            <ram:NetPriceProductTradePrice><ram:ChargeAmount>100.00</ram:ChargeAmount></ram:NetPriceProductTradePrice>
          </ram:SpecifiedLineTradeAgreement>
          <ram:SpecifiedLineTradeDelivery><ram:BilledQuantity>4</ram:BilledQuantity></ram:SpecifiedLineTradeDelivery>
        </ram:IncludedSupplyChainTradeLineItem>
        <ram:ApplicableHeaderTradeSettlement>
          <ram:InvoiceCurrencyCode>EUR</ram:InvoiceCurrencyCode>
          <ram:ApplicableTradeTax>
            <ram:CalculatedAmount>80.00</ram:CalculatedAmount><ram:BasisAmount>400.00</ram:BasisAmount>
            <ram:CategoryCode>S</ram:CategoryCode><ram:RateApplicablePercent>20</ram:RateApplicablePercent>
          </ram:ApplicableTradeTax>
          <ram:SpecifiedTradeSettlementHeaderMonetarySummation>
            <ram:LineTotalAmount>400.00</ram:LineTotalAmount>
            <ram:TaxBasisTotalAmount>400.00</ram:TaxBasisTotalAmount>
            <ram:TaxTotalAmount currencyID="EUR">80.00</ram:TaxTotalAmount>
            <ram:GrandTotalAmount>480.00</ram:GrandTotalAmount>
            <ram:DuePayableAmount>480.00</ram:DuePayableAmount>
          </ram:SpecifiedTradeSettlementHeaderMonetarySummation>
        </ram:ApplicableHeaderTradeSettlement>
      </rsm:SupplyChainTradeTransaction>
    </rsm:CrossIndustryInvoice>
  wrong: [[">true<", ">false<"], [">3.00", ">4.00"], [">95.00", ">105.00"]]
